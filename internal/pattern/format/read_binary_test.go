package format

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lifelab/internal/testkit"
)

func npyFile(descr, order, shape, data string) string {
	header := "{'descr': '" + descr + "', 'fortran_order': " + order + ", 'shape': (" + shape + "), }\n"
	return npyMagic + "\x01\x00" + string(binary.LittleEndian.AppendUint16(nil, uint16(len(header)))) + header + data
}

func npzFile(namesAndArrays ...string) string {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for entry := range slices.Chunk(namesAndArrays, 2) {
		testkit.Must(testkit.Must(w.Create(entry[0] + ".npy")).Write([]byte(entry[1])))
	}
	testkit.Must(0, w.Close())
	return archive.String()
}

func bytesOf[T int32 | int64 | float32 | float64](order binary.ByteOrder, values ...T) string {
	return string(testkit.Must(binary.Append(nil, order, values)))
}

func chunk(name, content string) string {
	return name + bytesOf(binary.LittleEndian, int32(len(content)), 0) + content
}

func model(w, h, d int32, voxels string) string {
	return chunk("SIZE", bytesOf(binary.LittleEndian, w, h, d)) +
		chunk("XYZI", bytesOf(binary.LittleEndian, int32(len(voxels)/4))+voxels)
}

func voxFile(chunks string) string {
	return "VOX \xc8\x00\x00\x00MAIN" + bytesOf(binary.LittleEndian, 0, int32(len(chunks))) + chunks
}

func TestArraysAndModels(t *testing.T) {
	const sixCells = "\x01\x00\x01\x00\x01\x00"
	board := npyFile("|u1", "False", "2, 3", sixCells)
	little, big := binary.LittleEndian, binary.BigEndian
	for _, c := range []struct{ file, flags, want string }{
		{npyFile("|b1", "False", "2, 3", "\x01\x00\x01\x00\x01\x00"), "", "0,0 2,0 1,1"},
		{npyFile("|b1", "True", "2, 3", "\x01\x00\x00\x01\x01\x00"), "", "0,0 2,0 1,1"},
		{packed(npyFile("<f8", "False", "1, 2", bytesOf(little, 0.0, 1))), "", "1,0"},
		{npyFile(">f4", "False", "1, 2", bytesOf[float32](big, 2, 1)), "--rule /2/3", "0,0=2 1,0"},
		{npyFile(">i8", "False", "2, 1, 1", bytesOf[int64](big, 0, 1)), "", "0,1"},
		{npyFile(">i8", "False", "2, 1, 1", bytesOf[int64](big, 0, 1)), "--rule 4555", "0,0,1"},
		{npyFile("|u1", "False", "2, 1, 1, 2", "\x00\x01\x01\x01"), "--rule 4555", "1,0,0"},
		{npyFile("|u1", "False", "1, 2, 3, 1", sixCells), "", "0,0 2,0 1,1"},
		{npyFile("|u1", "False", "1, 1, 1, 2, 3", sixCells), "--rule 4555", "0,0,0 2,0,0 1,1,0"},
		{npyFile("|u1", "False", "2, 3, 1", sixCells), "--rule 4555", "0,0,0 0,2,0 0,1,1"},
		{npyFile("|u1", "False", "2, 3, 1", sixCells), "--size 3x2x4", "-1,-1,0 1,-1,0 0,0,0"},
		{npyFile("|u1", "False", "2, 1, 2, 3", sixCells+sixCells), "", "0,0,0 2,0,0 1,1,0 0,0,1 2,0,1 1,1,1"},
		{npyFile("|u1", "False", "2, 1, 2, 3", sixCells+sixCells), "--size 3x2x1", "-1,-1,0 1,-1,0 0,0,0"},
		{npzFile("seed", npyFile("|u1", "False", "", "\x07"), "grid", board), "", "0,0 2,0 1,1"},
		{npzFile("mask", npyFile("|u1", "False", "1, 1", "\x01"), "cells", board), "", "0,0 2,0 1,1"},
		{voxFile(model(3, 2, 2, "\x02\x00\x01\x4f") + chunk("MATL", "abc")), "--rule 3D4/4/5", "2,0,1"},
		{voxFile(model(2, 1, 1, "\x00\x00\x00\x02\x01\x00\x00\x01")), "", "0,0 1,0"},
		{voxFile(model(2, 1, 1, "\x00\x00\x00\x02\x01\x00\x00\x01")), "--rule /2/3", "0,0=2 1,0"},
		{voxFile(model(1, 1, 1, "\x00\x00\x00\x01") + model(2, 1, 1, "\x01\x00\x00\x01")), "", "0,0"},
	} {
		if got, err := load(c.file, c.flags); err != nil || !got.Cells.Equal(cellsAt(c.want)) {
			t.Errorf("%q: cells at %s (%v), want %s", c.file, got.Cells.Bounds(), err, c.want)
		}
	}
}

func TestOurArraysAndModelsReadBack(t *testing.T) {
	for _, name := range []string{"npy", "vox"} {
		for seed := range uint64(40) {
			state := randomState(rand.New(rand.NewPCG(seed, 3)), testkit.Must(Named(name)))
			got, err := load(mustWrite(t, name, only(state)), "--rule "+state.Law.String())
			if err != nil || !atOrigin(got.Cells).Equal(atOrigin(state.Cells)) {
				t.Fatalf("seed %d: %s reads back differently (%v)", seed, name, err)
			}
		}
	}
}

func TestBinaryFilesAreRefusedByKind(t *testing.T) {
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	_ = w.WriteHeader(&tar.Header{Name: "a.rle", Size: 9})
	testkit.Must(w.Write([]byte("#C\n2o$2o!")))
	_ = w.Close()
	whole := voxFile(model(1, 1, 1, "\x00\x00\x00\x01"))
	positions := bytesOf[int64](binary.LittleEndian, 0, 1, 1, 2, 2, 0)
	cell := npyFile("|u1", "False", "1, 1", "\x01")
	for file, want := range map[string]string{
		mustWrite(t, "png", seriesOf(conway, cellsAt("0,0"))): "this is a .png file (image/png)",
		packed(archive.String()):                              "this is a .tar file (application/x-tar); unpack it",
		"SQLite format 3\x00\x10\x00":                         "give a lab database as --db",
		"{\\rtf1\\ansi\n.O.\\\nOOO}":                          "save its text as plain text",
		"\x07\x03\x99\x01\x02":                                "a binary file of no known kind",
		npyFile("|O", "False", "2, 2", ""):                    "does not hold plain numbers",
		npyFile("|u1", "False", "4,", "\x01\x01\x01\x01"):     "has the shape (4,)",
		npyFile("|u1", "False", "99999999, 9999999", "\x01"):  "cut short",
		npyFile("|i1", "False", "1, 2", "\x01\xff"):           "has -1 at (1,0,0)",
		npyFile("<i8", "False", "3, 2", positions):            "may be positions or states",
		npzFile("before", cell, "after", cell):                "before, after",
		npzFile("a", cell)[:99]:                               "archive is damaged",
		whole[:len(whole)-1]:                                  "damaged or cut short",
		voxFile(model(1, 1, 1, "\x05\x00\x00\x01")):           "outside the 1x1x1 model",
	} {
		if _, err := load(file, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %v, want %q", file, err, want)
		}
	}
}
