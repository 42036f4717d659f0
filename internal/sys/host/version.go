package host

import "runtime/debug"

// release is the lab's version, stored with everything that it writes.
const release = "1.2.0"

// Version is the release, with the commit that it was built from where the build recorded one.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return release + "+" + setting.Value[:min(12, len(setting.Value))]
			}
		}
	}
	return release
}
