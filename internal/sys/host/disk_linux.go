package host

import (
	"slices"

	"golang.org/x/sys/unix"
)

// sharedKinds are statfs's numbers for network and cluster file systems. FUSE counts, as it often is one.
var sharedKinds = []uint32{
	unix.NFS_SUPER_MAGIC, unix.SMB_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC,
	unix.CEPH_SUPER_MAGIC, unix.V9FS_MAGIC, unix.AFS_SUPER_MAGIC, unix.AFS_FS_MAGIC, unix.CODA_SUPER_MAGIC,
	unix.OCFS2_SUPER_MAGIC, unix.FUSE_SUPER_MAGIC,
	0x0BD00BD0, // Lustre
	0x47504653, // GPFS
	0x19830326, // BeeGFS
	0xAAD7AAEA, // PanFS
	0x01161970, // GFS2
	0x18031977, // WekaFS
	0x786F4256, // VirtualBox shared folders
}

// DiskOf describes the file system of a folder.
func DiskOf(folder string) Disk {
	var fs unix.Statfs_t
	if unix.Statfs(folder, &fs) != nil {
		return unknownDisk
	}
	disk := Disk{Free: int64(fs.Bavail * uint64(fs.Bsize)), Shared: slices.Contains(sharedKinds, uint32(fs.Type))}
	if fs.Blocks == 0 { // many FUSE mounts keep no count
		disk.Free = unknownDisk.Free
	}
	return disk
}
