//go:build !linux && !darwin && !windows

package host

// DiskOf knows nothing of a folder's file system here.
func DiskOf(string) Disk { return unknownDisk }
