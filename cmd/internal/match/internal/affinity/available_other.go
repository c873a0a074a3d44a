//go:build !linux && !windows

package affinity

import "errors"

func available() ([]int, error) { return nil, errors.ErrUnsupported }
