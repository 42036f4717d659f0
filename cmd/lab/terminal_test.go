//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"lifelab/internal/testkit"
)

// A pane is a real terminal, of 80x24 at first, with a shell in it. That is dash, which mends no terminal itself.
type pane struct {
	folder
	socket string
}

func newPane(t *testing.T) pane {
	testkit.Need(t, "tmux")
	p := pane{folder: newFolder(t)}
	p.socket = filepath.Join(testkit.Must(os.MkdirTemp("", "lab")), "tmux") //nolint:usetesting // it must be short
	p.env = append(p.env, "LC_ALL=C.UTF-8", "PS1=ready> ")
	p.tmux("-f", os.DevNull, "new-session", "-d", "-x", "80", "-y", "24", testkit.Need(t, "dash"), "-i")
	server := int(testkit.Whole(strings.TrimSpace(p.tmux("display", "-p", "#{pid}"))))
	t.Cleanup(func() {
		_ = syscall.Kill(server, syscall.SIGTERM)
		_ = os.RemoveAll(filepath.Dir(p.socket))
	})
	p.see("ready>")
	return p
}

func (p pane) tmux(args ...string) string {
	p.Helper()
	return p.expect(0, p.startProgram("tmux", append([]string{"-S", p.socket}, args...)...)).stdout.String()
}

func (p pane) keys(keys ...string) { p.tmux(append([]string{"send-keys"}, keys...)...) }

// drag presses at a character, counted from 1, and lets go at another.
func (p pane) drag(x, y, toX, toY int) {
	p.keys("-l", fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<32;%[3]d;%[4]dM\x1b[<0;%[3]d;%[4]dm", x, y, toX, toY))
}

// see waits for the screen to match, and returns the groups. Capture has flags for tmux's capture-pane.
func (p pane) see(pattern string, capture ...string) []string {
	p.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(30 * time.Millisecond) {
		screen := p.tmux(append([]string{"capture-pane", "-p"}, capture...)...)
		if found := regexp.MustCompile(pattern).FindStringSubmatch(screen); found != nil {
			return found
		} else if time.Now().After(deadline) {
			p.Fatalf("the terminal never showed %q:\n%s", pattern, screen)
		}
	}
}

// state is the settings of the line, and the modes of the screen.
func (p pane) state() string {
	modes := p.tmux("display", "-p", "#{pane_tty} #{alternate_on} #{cursor_flag} #{wrap_flag} #{mouse_any_flag} "+
		"#{mouse_sgr_flag}")
	device, _, _ := strings.Cut(modes, " ")
	return modes + p.expect(0, p.startProgram("sh", "-c", "stty -g <"+device)).stdout.String()
}

func TestTheTerminalPlaysABoard(t *testing.T) {
	t.Parallel()
	p := newPane(t)
	p.keys(`printf 'x = 3, y = 3\nbo$2bo$3o!' | COLORTERM=truecolor lab view - --terminal --follow=0; echo status $?`,
		"Enter")
	p.see(`generation 0\n.*B3/S23.*population 5`)
	// A cell is two characters, and the glider's last row has three.
	p.see(`48;2;127;227;212m {6}\x1b`, "-e")
	p.keys("Right", "S-Right")
	p.see(`generation 11\n`)
	p.keys("g", "4e3")
	p.see(`Go to generation: 4e3`)
	p.keys("Enter")
	p.see(`(?s)generation 4,000\n.*→ 5.*↓ 5`)
	p.keys("?")
	p.see(`(?s)Space +play or pause.*4 +the axis that is up`)
	p.keys("Escape")
	p.see(`\? keys`)
	p.tmux("resize-window", "-x", "100", "-y", "30")
	p.see(`^.{83}generation 4,000\n(.*\n){28} \? keys`)

	p.keys("Home")
	p.see(`generation 0\n`)
	p.keys("d")
	p.drag(11, 8, 15, 8)
	p.see(`(?s)Drawing.*population 8\n.*1 of 8 neighbours alive.*Esc drawing`)
	p.keys("q")
	p.see(`not saved`)
	p.keys("w")
	p.see(`Saved as run 1`)
	p.keys("q")
	p.see(`lab: saved as run 1.*\nstatus 0`)
}

func TestTheTerminalTurnsAndCutsAVolume(t *testing.T) {
	t.Parallel()
	p := newPane(t)
	p.keys("lab view glider-4555 --terminal --up y", "Enter")
	p.see(`(?s)population 10\n.*4 y is up`)
	colours := map[string]bool{}
	for _, code := range regexp.MustCompile(`8;5;\d+`).FindAllString(p.tmux("capture-pane", "-pe", "-S3", "-E15"), -1) {
		colours[code] = true
	}
	if len(colours) < 8 {
		t.Errorf("the cubes and their floor have the colours %v", colours)
	}
	p.keys("4", "4", "4", "4", "4", "s", "v") // z is up again, and a slice across it reads as a board
	p.see(`(?s)slice at z`)
	p.see(`\+ +x\n\n +y\n`)
	p.drag(10, 10, 42, 10) // a quarter turn
	p.see(`y +\+\n\n.* x\n`)
	p.keys("b", "nonsense", "Enter")
	p.see(`(?s)Rule: nonsense.*nonsense`)
}

func TestTheTerminalIsLeftAsItWasFound(t *testing.T) {
	t.Parallel()
	p := newPane(t)
	p.keys("stty -ixon erase '^H'; echo set$?", "Enter")
	p.see("set0")
	found := p.state()
	play := func() (pid int) {
		p.keys("clear; sh -c 'echo $$ >pid; exec lab view acorn --terminal --play'; echo status $?", "Enter")
		p.see(`generation [1-9]`)
		return testkit.Must(strconv.Atoi(strings.TrimSpace(string(testkit.Must(os.ReadFile(p.path + "/pid"))))))
	}
	check := func(how, shows string) {
		p.see(shows+`\nready>\s*$`, "-S-1000") // and no answer of the terminal's is typed at the prompt
		if left := p.state(); left != found {
			t.Fatalf("%s left the terminal as\n%snot\n%s", how, left, found)
		}
	}
	play()
	p.keys("q")
	check("Q", "status 0")
	for signal, shows := range map[syscall.Signal]string{
		syscall.SIGINT: "status 130", syscall.SIGTERM: "status 143", syscall.SIGHUP: "status 129",
		syscall.SIGABRT: "(?s)goroutine .*status 2", // as a panic does, on any goroutine
	} {
		_ = syscall.Kill(play(), signal)
		check(signal.String(), shows)
	}

	pid := play()
	for _, stop := range []func(){func() { p.keys("C-z") }, func() { _ = syscall.Kill(pid, syscall.SIGTSTP) }} {
		stop()
		check("a stop", `(?s)Stopped.*`)
		p.keys("clear; fg", "Enter")
		p.see(`acorn.*generation [1-9]`)
	}
	p.keys("C-c")
	check("Ctrl-C", ``)

	_ = syscall.Kill(play(), syscall.SIGKILL)
	p.await("the guard", func() bool { return p.state() == found })
}

func TestWithNoWindowAPersonIsSentToTheBrowser(t *testing.T) {
	t.Parallel()
	p := newPane(t)
	const opener = "#!/bin/sh\necho opening $1 >/dev/tty\n"
	if err := os.WriteFile(filepath.Join(p.path, "opener"), []byte(opener), 0o700); err != nil {
		t.Fatal(err)
	}
	p.keys("BROWSER=./opener lab run cube --generations 2 --view", "Enter")
	found := p.see(`(?s)window.*; using the browser.*\n(http://127\.0\.0\.1:\S+)\n.*opening (\S+)`, "-J")
	if found[1] != found[2] {
		t.Errorf("it printed %s and opened %s", found[1], found[2])
	}
	p.keys("C-c")
	p.see(`ready>\s*$`)
	p.keys("clear; SSH_CONNECTION=far lab view cube --browser", "Enter")
	p.see(`ssh -N -L \d+:127\.0\.0\.1:\d+ HOST`, "-J")
	p.keys("C-c")
	p.see(`ready>\s*$`)

	// A script is not left waiting.
	for command, status := range map[string]int{"view cube": exitFailed, "view cube --terminal": exitRefused} {
		if said := p.expect(status, p.start(command)).stderr.String(); !strings.Contains(said, "--screenshot") {
			t.Errorf("%s says %s", command, said)
		}
	}
}
