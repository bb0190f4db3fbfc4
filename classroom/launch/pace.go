package launch

import (
	"sync"
	"time"
)

// A compiler that hangs on every other program could hold up a class for an hour. So after this many
// hangs it is given less time: ten times its slowest finished run, and at least a tenth of the timeout.
const (
	hangsInFull = 5
	margin      = 10
)

// pace knows how long a compiler's runs have taken.
type pace struct {
	lock    sync.Mutex
	hangs   int
	slowest time.Duration
}

func (p *pace) hung() {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.hangs++
}

func (p *pace) finished(took time.Duration) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.slowest = max(p.slowest, took)
}

// limit returns the time to allow the next run.
func (p *pace) limit(timeout time.Duration) time.Duration {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.hangs < hangsInFull || p.slowest == 0 {
		return timeout
	}
	return min(timeout, max(timeout/margin, margin*p.slowest).Round(time.Millisecond))
}
