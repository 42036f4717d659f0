package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// This file is for a config file that merely lies in the current folder. It may have come with a download,
// so it may neither run a program nor write elsewhere unseen.

const localFile = "config.yaml"

var (
	// readFiles are the flags whose FILE is only read. Any other may be written.
	readFiles = []string{"cases", "file", "source-db"}
	// resourceOptions are those of sbatch that only say what a job needs. Others name scripts, variables and logs.
	resourceOptions = strings.Fields(`--account --array --begin --clusters --comment --constraint --cpus-per-task
		--exclude --exclusive --gres --job-name --mail-type --mem --mem-per-cpu --nice --nodelist --nodes --ntasks
		--partition --qos --reservation --time --time-min`)
)

func (c *Config) isUnvouched(value Value) bool {
	return c.unvouched && (value.Layer == File || value.Layer == Sweep)
}

// checkTrust refuses what only the user may ask for.
func (c *Config) checkTrust(flag *pflag.Flag, value Value) error {
	if !c.isUnvouched(value) || flag.Name == "db" {
		return nil
	}
	const remedy = "; give it as a flag or, if you trust the file, give --config " + localFile
	placeholder, _ := pflag.UnquoteUsage(flag)
	writes := strings.HasPrefix(placeholder, "FILE") && !slices.Contains(readFiles, flag.Name)
	for _, text := range value.Texts {
		option, _, _ := strings.Cut(text, "=")
		switch {
		case flag.Name == "sbatch" && !slices.Contains(resourceOptions, option):
			const only = "a config file that is only found here may just ask Slurm for resources, as with --time=10"
			return value.With(text).Refuse(errors.New(only + remedy))
		case writes && !isWithinFolder(text):
			const outside = "a config file that is only found here may not write outside this folder"
			return value.With(text).Refuse(errors.New(outside + remedy))
		}
	}
	return nil
}

// Elsewhere says so if the file has chosen a database outside its folder. That harms no other kind of file.
func (c *Config) Elsewhere(settings Settings) (notes []string) {
	if path := settings["db"]; c.isUnvouched(path) && !isWithinFolder(path.Text()) {
		notes = append(notes, fmt.Sprintf("the database is %s, as ./%s says", path.Text(), localFile))
	}
	return notes
}

// isWithinFolder follows links as far as they lead anywhere.
func isWithinFolder(path string) bool {
	folder, _ := filepath.Split(path)
	target, errTarget := filepath.EvalSymlinks(path)
	if errTarget != nil {
		target, errTarget = filepath.EvalSymlinks(cmp.Or(folder, "."))
	}
	if errTarget != nil {
		target = path
	}
	if !filepath.IsAbs(target) {
		return filepath.IsLocal(target)
	}
	here, errHere := os.Getwd()
	here, errLinks := filepath.EvalSymlinks(here)
	relative, err := filepath.Rel(here, target)
	return cmp.Or(errHere, errLinks, err) == nil && filepath.IsLocal(relative)
}
