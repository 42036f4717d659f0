"""Mounts a folder with FUSE: renumbering.py FOLDER MOUNTPOINT.

The mount reports no blocks, and as on macOS's FAT drives an empty file's inode changes at its first write.
"""
import os
import sys

import fusepy

FIELDS = "st_mode st_nlink st_uid st_gid st_size st_atime st_mtime st_ctime".split()


class Renumbering(fusepy.Operations):
    def __call__(self, operation, path, *args):
        return super().__call__(operation, sys.argv[1] + (path or ""), *args)

    def getattr(self, path, handle=None):
        info = os.lstat(path)
        number = 2 * info.st_ino + (info.st_size == 0)
        return {field: getattr(info, field) for field in FIELDS} | {"st_ino": number}

    def create(self, path, mode):
        return os.open(path, os.O_RDWR | os.O_CREAT, mode)

    def read(self, path, size, offset, handle):
        return os.pread(handle, size, offset)

    def write(self, path, data, offset, handle):
        return os.pwrite(handle, data, offset)

    def truncate(self, path, length, handle=None):
        os.truncate(path, length)

    def release(self, path, handle):
        os.close(handle)

    def rename(self, old, new):
        os.rename(old, sys.argv[1] + new)

    open, unlink, chmod, chown = os.open, os.unlink, os.chmod, os.chown


fusepy.FUSE(Renumbering(), sys.argv[2], foreground=True, nothreads=True, use_ino=True, attr_timeout=0)
