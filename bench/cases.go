//go:build linux

package main

// Commands that several cases share.
const (
	cube     = "run --size 256x256x256 --density 0.2 --seed 1"
	physics  = "run --size 512x512 --seed 1 --generations 20000 --every log"
	soups3D  = "search --rule 4555 --density 0.3"
	bays     = "survey --min-rule 3D/ --max-rule 3D2..9/4..9 --intervals"
	tinyRuns = "sweep --size 64x64 --generations 100 --seed"
	wild     = "invent --min-rule 3D/ --max-rule 3D0..26/5..26 --seeds"
)

// speedCases are the rows of the first table. Most take the lab about a second: long enough that starting does not
// matter, and short enough to be repeated.
func speedCases() []speedCase {
	const (
		life, any2D = "--rule B3/S23", "--rule B1357/S02468"
		any3D       = "--rule 3D0,3,7,12,13,18,21,26/4,9,14,17,22,25"
		decaying    = "--rule 4-7/6-8/10/M"
		box5        = "--rule R5,C0,S33-57,B34-45 --density 0.5"
		disc10      = "--rule R10,C0,S97-167,B98-132,NC --density 0.3"
		cube4       = "--rule 3DR4,C0,S101-141,B102-133 --density 0.12"
		hensel      = "--rule B2-a3/S12"

		cube100, cube256   = "100x100x100", "256x256x256"
		square1k, square4k = "1024x1024", "4096x4096"
		soup1k             = "--soup 1024x1024 --seed 1"
	)
	measuring := func(generations, flags string) contest {
		return sinceEarlier(cube+" --generations "+generations+" "+flags, measurements)
	}
	return []speedCase{
		{"3D 100³, B3/S23", everySet, rate(cube100, 40_000, life)},
		{"3D 100³, 4555", everySet, rate(cube100, 40_000, "--rule 4555")},
		{"3D 256³, B3/S23", everySet, rate(cube256, 4000, life)},
		{"3D 256³, 5766", everySet, rate(cube256, 4000, "--rule 5766")},
		{"3D 256³, any rule", everySet, rate(cube256, 2000, any3D)},
		{"3D 100³, 10 states", everySet, rate(cube100, 20_000, decaying)},
		{"2D 4096², B3/S23", everySet, rate(square4k, 12_000, life)},
		{"2D 4096², any rule", everySet, rate(square4k, 6000, any2D)},
		{"2D 16384², less start-up", vectorSets, beyondTheCache},
		{"Range 5 box, 1024²", everySet, rate(square1k, 6000, box5)},
		{"Range 10 disc, 1024²", everySet, rate(square1k, 1500, disc10)},
		{"Range 2 cube, 100³", everySet, rate(cube100, 2000, "--rule 3DR2,C0,S16-30,B18-27")},
		{"Range 4 cube, 100³", everySet, rate(cube100, 2000, cube4)},
		{"Hensel rule, 1024²", everySet, rate(square1k, 6000, hensel)},

		{"4096² torus file, to 200", vectorSets, stepping("QuickLife", soup("--size 4096x4096 --seed 1"), 200)},
		{"4096×4094 file, to 10,000", vectorSets, againstLifealg("")},
		{"The same, `--every 100`", vectorSets, againstLifealg("--every 100")},
		{"Range 5 box, 1024² file, to 500", vectorSets,
			stepping("Larger than Life", soup("--size 1024x1024 --seed 1 "+box5), 500)},
		{"Unbounded 1024² soup, to 10,000", everySet, stepping("QuickLife", soup(soup1k), 10_000)},
		{"Unbounded B3/S2-i34q, to 5,000", everySet, stepping("QuickLife", soup(soup1k+" --rule B3/S2-i34q"), 5000)},
		{"Gosper gun, to 50,000", vectorSets, stepping("QuickLife", soup("gosper-gun"), 50_000)},
		{"Turing machine, to 2³⁰", vectorSets, leaping("HashLife", pattern("Turing-Machine-3-state.rle"), 1<<30)},
		{"Metapixel galaxy, to 2²⁰", vectorSets, leaping("HashLife", pattern("metapixel-galaxy.mc.gz"), 1<<20)},
		{"1024² soup, to 2¹⁴", quickestSet, leaping("HashLife", soup(soup1k), 1<<14)},
		{"WireWorld primes, to 2²⁰", quickestSet, leaping("RuleLoader", pattern("primes.mc"), 1<<20)},
		{"Recording a blinker", quickestSet, recording},

		{"Measuring 256³: `live`, 10 states", vectorSets, measuring("200", "--measure live "+decaying)},
		{"Measuring `radius`", vectorSets, measuring("200", "--measure radius")},
		{"Measuring `entropy`", vectorSets, measuring("200", "--measure entropy")},
		{"Measuring `damage`", vectorSets, measuring("200", "--measure damage --flip 0,0,0")},
		{"Measuring `clusters`", vectorSets, measuring("20", "--measure clusters")},
		{"512², `--synchrony 0.905`", vectorSets, sinceEarlier(physics+" --synchrony 0.905", populations)},
		{"512², `--synchrony 0.5`", vectorSets, sinceEarlier(physics+" --synchrony 0.5", populations)},
		{"512², `--noise 0.001`", vectorSets, sinceEarlier(physics+" --noise 0.001", populations)},
		{"`search`: 20,000 2D soups", vectorSets, sinceEarlier("search --soups 2e4", findings)},
		{"`search`: 100,000 mirrored 8³ soups", vectorSets,
			sinceEarlier(soups3D+" --soup 8x8x8 --mirror x --soups 1e5", findings)},
		{"`search`: 20,000 16³ soups", vectorSets, sinceEarlier(soups3D+" --soup 16x16x16 --soups 2e4", findings)},
		{"`search`: 100 random 3D rules", vectorSets,
			sinceEarlier("search --soups 75 --soup 8x8x8 --density 0.3 --mirror x"+randomRules3D(100), findings)},
		{"`survey`: 756 rules of Bays's form", quickestSet, sinceEarlier(bays, rulesSurveyed)},
		{"`run glider --generations 10`", quickestSet, sinceEarlier("run glider --generations 10", populations)},
		{"`sweep`: 10,000 small runs, two threads", quickestSet,
			sinceEarlier(tinyRuns+" 1..10000 --threads 2", populations)},

		{"Seeking a verdict: gun", quickestSet, looking("run gosper-gun --generations 1e5")},
		{"Seeking a verdict: 100³", quickestSet, looking("run cube --seed 1 --generations 5e4")},
		{"Seeking a verdict: 512 explosions", quickestSet,
			looking("sweep --pattern xq4_66-996 --min-rule 3D4,5/5 --max-rule 3D0..9/5,6 --generations 16")},
	}
}

// scalingCases show what each kind of work gains from all the cores.
var scalingCases = []struct{ name, command string }{
	{"256³", cube + " --generations 8000"},
	{"100³", "run --size 100x100x100 --density 0.2 --seed 1 --generations 6e4"},
	{"256³, measured", cube + " --generations 200 --measure entropy,radius"},
	{"2048², by chance", "run --size 2048x2048 --seed 1 --synchrony 0.905 --generations 5000"},
	{"Unbounded 4096² soup", "run --soup 4096x4096 --seed 1 --generations 3000"},
	{"Small sweep", tinyRuns + " 1..10000"},
	{"2D search", "search --soups 2e4"},
	{"3D search", soups3D + " --soup 16x16x16 --soups 5e4"},
}

const (
	answered = `SELECT result || coalesce(', ' || population || ' cells', '') FROM answers`
	invented = `SELECT count(*) || ' ships kept, of ' || count(DISTINCT format('%d,%d,%d/%d', dx, dy, dz, period))
		|| ' motions' FROM invented_objects WHERE kind = 'spaceship'`
)

// designCases have no rival. Each has a query that says what it gave.
var designCases = []struct{ name, command, query string }{
	{"`find` 4555's glider", "find --rule 4555 --period 4 --move 1,1,0 --box 4x4x4 --mirror z", answered},
	{"`find` 5766's glider", "find --rule 5766 --period 4 --move 1,1,0 --box 4x4x4 --mirror z", answered},
	{"`find` 6855's glider", "find --rule 6855 --period 2 --move 1,1,0 --box 4x4x4", answered},
	{"`find` 5655's glider", "find --rule 5655 --period 2 --move 1,0,0 --box 4x5x4 --mirror yz", answered},
	{"`find` 4555's c/2 ship", "find --rule 4555 --period 2 --move 1,0,0 --box 5x5x5 --mirror yz", answered},
	{"`find` Life's c/3 ship", "find --period 3 --move 1,0 --box 6x16", answered},
	{"`find` 5766's c/2 in 8³", "find --rule 5766 --period 2 --move 1,0,0 --box 8x8x8 --mirror yz", answered},
	{"`invent` from 3,000 seeds", wild + " 3000", invented},
}

var listingCases = []string{"ls", "ls --since 7d --rule B3/S23", "ls big --status failed", "show big", "show last"}

// growthCases show what ten times the work does to time and memory.
var growthCases = []struct{ name, command, small, large string }{
	{"Cells, 3D", "run --density 0.2 --seed 1 --generations 500 --size", "238x238x238", "512x512x512"},
	{"Cells, 2D", "run --seed 1 --generations 2000 --size", "2590x2590", "8192x8192"},
	{"Cells, unbounded", "run --seed 1 --generations 2000 --soup", "1024x1024", "3238x3238"},
	{"Cells, range 5", "run --rule R5,C0,S33-57,B34-45 --seed 1 --generations 500 --size", "1024x1024", "3238x3238"},
	{"Cells, by chance", "run --synchrony 0.9 --noise 0.001 --seed 1 --generations 500 --size",
		"1024x1024", "3238x3238"},
	{"Cells, measured", "run --seed 1 --flip 0,0,0 --measure entropy,clusters,damage --generations 100 --size",
		"100x100x100", "215x215x215"},
	{"Cells, rule file", "run --rule Langtons-Loops --seed 1 --generations 200 --size", "512x512", "1619x1619"},
	{"Generations, 100³", "run cube --seed 1 --generations", "2e4", "2e5"},
	{"Generations, 2D glider", "run glider --generations", "5e5", "5e6"},
	{"Generations, 3D glider", "run xq4_66-996 --rule 4555 --generations", "5e5", "5e6"},
	{"Generations, measured", "run --size 64x64 --noise 0.01 --seed 1 --measure entropy,radius --generations",
		"2e4", "2e5"},
	{"Runs, sweep", tinyRuns, "1..4000", "1..40000"},
	{"Avalanches", "run --size 100x100 --seed 1 --avalanches", "500", "5000"},
	{"Collisions, 72 and 708", "collide glider-4555", "xs8_252-252", "xp4_06-696"},
	{"Seeds, invent", wild, "100", "1000"},
	{"Soups, search", "search --soups", "1e4", "1e5"},
	{"Rules, survey", "survey --min-rule 3D/ --max-rule 3D0..26/3..26 --intervals --sample", "20", "200"},
}
