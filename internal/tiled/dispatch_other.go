//go:build !amd64 || purego

package tiled

import "lifelab/life"

func vectorKernels(string, int, life.Options) (step [2]stepKernel, decay [2]decayKernel) {
	return step, decay
}
