package host

import (
	"path/filepath"

	"golang.org/x/sys/windows"
)

// DiskOf describes the file system of a folder, given by its absolute path.
func DiskOf(folder string) Disk {
	var free uint64
	volume, err := windows.UTF16PtrFromString(filepath.VolumeName(folder) + `\`)
	if err != nil {
		return unknownDisk
	}
	disk := Disk{Free: unknownDisk.Free, Shared: windows.GetDriveType(volume) == windows.DRIVE_REMOTE}
	if windows.GetDiskFreeSpaceEx(volume, &free, nil, nil) == nil {
		disk.Free = int64(free)
	}
	return disk
}
