package shape

// A Submission is work that was handed to Slurm.
type Submission struct {
	ArrayJob string `json:"array_job"`
	MergeJob string `json:"merge_job"`
	Tasks    int64  `json:"tasks"`
	Folder   string `json:"folder"`
}

// A Film is the pictures that the viewer drew.
type Film struct {
	Frames int64  `json:"frames"`
	First  string `json:"first_file"`
	Last   string `json:"last_file"`
}

// A Site is where `lab serve` listens.
type Site struct {
	Address string `json:"address"`
	Port    int    `json:"port"`
}

// A Report is a page that was written, and what it leaves out.
type Report struct {
	File  string   `json:"file"`
	Notes []string `json:"notes"`
}
