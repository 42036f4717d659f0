package plot

import "lifelab/db"

// Data is what a figure draws, after thinning, for a script to read.
type Data struct {
	Title  string       `json:"title"`
	X      string       `json:"x"`
	Y      string       `json:"y"`
	Series []seriesData `json:"series"`
	Z      string       `json:"z,omitempty"`
	Cells  []cellData   `json:"cells,omitempty"`
}

type seriesData struct {
	Name      string       `json:"name"`
	SettledAt *float64     `json:"settled_at,omitempty"`
	Points    [][2]float64 `json:"points,omitempty"`
	Low       [][2]float64 `json:"low,omitempty"`
	High      [][2]float64 `json:"high,omitempty"`
	Bars      []barData    `json:"bars,omitempty"`
	Bins      []binData    `json:"bins,omitempty"`
	Fit       *fit         `json:"fit,omitempty"`
}

type binData struct {
	From  float64 `json:"from"`
	To    float64 `json:"to"`
	Count int64   `json:"count"`
}

type cellData struct {
	X     db.Value `json:"x"`
	Y     db.Value `json:"y"`
	Value db.Value `json:"value"`
	Count int64    `json:"count"`
}

type barData struct {
	Label string  `json:"label"`
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

func (f *Figure) Data() Data {
	pairs := func(t *trace) (all [][2]float64) {
		for _, p := range t.points() {
			all = append(all, [2]float64{p.x, p.y})
		}
		return all
	}
	data := Data{Title: f.Title, X: f.XLabel, Y: f.YLabel, Series: make([]seriesData, len(f.series))}
	for i, s := range f.series {
		data.Series[i] = seriesData{Name: s.name, Points: pairs(&s.values), Low: pairs(&s.low), High: pairs(&s.high)}
		for _, b := range s.bins {
			data.Series[i].Bins = append(data.Series[i].Bins, binData{b.from, b.to, b.count})
		}
		if result, made := s.fit.result(f.Fit); made {
			data.Series[i].Fit = &result
		}
		if s.settled {
			data.Series[i].SettledAt = &s.settledAt
		}
	}
	for _, b := range f.bars {
		series := &data.Series[b.series.index]
		series.Bars = append(series.Bars, barData{b.label, b.value, b.low, b.high})
	}
	if f.heat != nil {
		data.Z, data.Cells = f.ZLabel, f.heat.data()
	}
	return data
}
