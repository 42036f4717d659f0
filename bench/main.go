//go:build linux

// Command bench times whole lab commands beside their peers, on each instruction set that the processor has,
// and prints the ratios as Markdown. It compares times only if both have given the same result.
// `make bench` builds what it needs. To add a row, add a line to cases.go.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// A bench is the programs to time, and a scratch folder to run them in.
type bench struct {
	lab, earlier, baseline, peers, patterns string

	allowed time.Duration
	only    *regexp.Regexp
	folder  string
}

func main() {
	log.SetFlags(0)
	if err := try(run); err != nil {
		log.Fatal(err)
	}
}

func run() {
	b := &bench{}
	flag.StringVar(&b.lab, "lab", "bin/lab", "the lab to time")
	flag.StringVar(&b.earlier, "earlier", "", "an earlier release of the lab, if at hand")
	flag.StringVar(&b.baseline, "baseline", "bin/bytes3d", "bench/baseline/bytes3d.c, compiled")
	flag.StringVar(&b.peers, "peers", "", "a folder with bgolly and lifealgo, in a subfolder for each instruction set")
	flag.StringVar(&b.patterns, "patterns", "/usr/share/golly/Patterns", "Golly's Patterns folder")
	flag.DurationVar(&b.allowed, "each", 12*time.Second, "repeat a case for as long as this")
	only := flag.String("only", "", "time only the cases that match this regular expression")
	flag.Parse()

	b.only = must(regexp.Compile("(?i)" + *only))
	for _, path := range []*string{&b.lab, &b.earlier, &b.baseline, &b.peers, &b.patterns} {
		if *path != "" {
			must(os.Stat(*path))
			*path = must(filepath.Abs(*path))
		}
	}
	b.folder = must(os.MkdirTemp("", "lab-bench"))
	defer os.RemoveAll(b.folder)
	b.printVersions()
	b.checkBaseline()
	failed := b.speedTable()
	b.scalingTable()
	b.designTable()
	b.growthTable()
	b.listingTable()
	if len(failed) > 0 {
		fail("these cases failed: %s", strings.Join(failed, "; "))
	}
}

func (b *bench) printVersions() {
	versions := []string{
		strings.TrimSpace(b.once(program(b.lab, "--version")).output),
		"sqlite3 " + find(`^(\S+)`, b.once(program("sqlite3", "--version")).output),
	}
	if b.earlier != "" {
		versions = append(versions, "earlier "+strings.TrimSpace(b.once(program(b.earlier, "--version")).output))
	}
	if golly := b.peer("bgolly", presentSets()[0]); golly != "" {
		banner, _ := exec.Command(golly).CombinedOutput() // with no file it prints its usage, and fails
		versions = append(versions, find(`is (bgolly \S+)`, string(banner)))
	}
	processor := "this processor"
	if m := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(must(os.ReadFile("/proc/cpuinfo"))); m != nil {
		processor = string(m[1])
	}
	fmt.Printf("%s: %s\n", processor, strings.Join(versions, ", "))
}

// A failure ends a case, or else the benchmark, by way of a panic that try stops.
type failure struct{ error }

func fail(format string, arguments ...any) { panic(failure{fmt.Errorf(format, arguments...)}) }

func try(do func()) (err error) {
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case failure:
			err = reason
		default:
			panic(reason)
		}
	}()
	do()
	return nil
}

func must[T any](value T, err error) T {
	if err != nil {
		fail("%w", err)
	}
	return value
}

func agree(lab, peer string) {
	if lab != peer || lab == "" {
		fail("the lab's result is %.200q and its peer's %.200q", lab, peer)
	}
}

// find returns the group of the pattern's last match.
func find(pattern, text string) string {
	matches := regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1)
	if matches == nil {
		fail("no %s in:\n%s", pattern, text)
	}
	return matches[len(matches)-1][1]
}
