package host

import "golang.org/x/sys/unix"

// DiskOf describes the file system of a folder.
func DiskOf(folder string) Disk {
	var fs unix.Statfs_t
	if unix.Statfs(folder, &fs) != nil {
		return unknownDisk
	}
	disk := Disk{Free: int64(fs.Bavail * uint64(fs.Bsize)), Shared: fs.Flags&unix.MNT_LOCAL == 0}
	if fs.Blocks == 0 { // many FUSE mounts keep no count
		disk.Free = unknownDisk.Free
	}
	return disk
}
