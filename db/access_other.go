//go:build !unix

package db

import "os"

// On Windows an open file cannot be moved or removed, and a new one takes the permissions of its folder.

const openFilesMove = false

func writable(string) bool         { return true }
func lockedByOthers(*os.File) bool { return false }
func whileAlone(*os.File, func())  {}
func unlinked(*os.File) bool       { return false }
