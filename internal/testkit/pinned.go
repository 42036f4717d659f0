package testkit

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"lifelab/life"
)

// Fingerprint is a short digest of a text, for a table of pinned results.
func Fingerprint(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}

// Whole reads a whole number from a table.
func Whole(text string) int64 { return Must(strconv.ParseInt(text, 10, 64)) }

// Size reads one such as 4x5 or 4x5x6.
func Size(text string) life.Size {
	var sides [3]int64
	for i, side := range strings.Split(text, "x") {
		sides[i] = Whole(side)
	}
	return life.Size{W: sides[0], H: sides[1], D: sides[2]}
}

// SoupRow reads a table's columns rule, size and edge (empty if unbounded), soup, density and mirror (0 to 3 axes).
func SoupRow(row map[string]string) (setup life.Setup, soup life.Soup) {
	soup.Size, soup.Mirror = Size(row["soup"]), int(Whole(row["mirror"]))
	soup.Density = Must(strconv.ParseFloat(row["density"], 64))
	setup.Law = Law(row["rule"], soup.Size.Dimensions())
	if row["size"] != "" {
		setup.Space = Must(life.NewSpace(Size(row["size"]), row["edge"]))
	}
	return setup, soup
}
