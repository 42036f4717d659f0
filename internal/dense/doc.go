// Package dense is the engine for bounded worlds, in two dimensions and three.
package dense
