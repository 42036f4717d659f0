package host

import (
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"
)

// installedMemory is the bytes that the machine has.
func installedMemory() int64 {
	var kilobytes uint64
	installed := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetPhysicallyInstalledSystemMemory")
	ok, _, _ := installed.Call(uintptr(unsafe.Pointer(&kilobytes)))
	if ok == 0 {
		return assumedMemory
	}
	return int64(kilobytes << 10)
}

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
