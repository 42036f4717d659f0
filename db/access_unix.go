//go:build unix

package db

import "golang.org/x/sys/unix"

func folderWritable(folder string) bool { return unix.Access(folder, unix.W_OK) == nil }
