//go:build !unix

package db

func folderWritable(string) bool { return true }
