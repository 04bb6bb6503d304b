//go:build !linux

package mailtest

import "errors"

func (p *process) start() error { return errors.ErrUnsupported }

func (p *process) end() {}
