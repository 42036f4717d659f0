package host

import (
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// installedMemory is the bytes that the machine has, or that the process's control group allows if fewer.
func installedMemory() int64 {
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) != nil {
		return assumedMemory
	}
	groups, _ := os.ReadFile("/proc/self/cgroup")
	return groupLimit("/sys/fs/cgroup", string(groups), int64(info.Totalram)*int64(info.Unit))
}

// groupLimit lowers limit to that of each memory group that the process is in, or under.
func groupLimit(root, groups string, limit int64) int64 {
	for line := range strings.Lines(groups) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(line, ":")
		mount, file := root, "memory.max"
		if slices.Contains(strings.Split(controllers, ","), "memory") {
			mount, file = path.Join(root, "memory"), "memory.limit_in_bytes"
		} else if controllers != "" {
			continue
		}
		for group = path.Join("/", group); ; group = path.Dir(group) {
			text, _ := os.ReadFile(path.Join(mount, group, file))
			if bytes, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
				limit = min(limit, bytes)
			}
			if group == "/" {
				break
			}
		}
	}
	return limit
}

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
