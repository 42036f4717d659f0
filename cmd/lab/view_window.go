//go:build viewer

package main

import "lifelab/viewer"

func init() { showViewer = viewer.Show }
