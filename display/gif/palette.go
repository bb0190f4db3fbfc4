package gif

import (
	"image"
	"slices"

	"parl/vm"
)

const (
	maxColours = 256
	// With three bits dropped from each channel, every picture fits in this many bins.
	maxBins   = 1 << 15
	tableBits = 16
)

// palette chooses the colours of a frame. It sorts the cells into bins, one for
// each colour, or for each group of close colours if there are very many. If the
// bins outnumber a GIF's colours, it clusters them by cutting the colour cube.
type palette struct {
	bins []bin
	// table finds a bin by its key, and holds its index plus one. A Go map is several times slower.
	table   [1 << tableBits]uint16
	binOf   []uint16 // for each cell
	indices []byte   // for each cell
}

type bin struct {
	key    uint32
	id     uint16
	count  uint32
	sum    [3]uint32 // 4096 × 4096 × 255 just fits
	centre [3]float64
}

// fits reports whether a whole screen can be shown exactly.
func (p *palette) fits(screen *vm.Screen) bool {
	return p.sort(screen, bounds(screen), vm.ColourMask, maxColours)
}

// choose returns colours for an area, and the index of each cell's, top row first.
func (p *palette) choose(screen *vm.Screen, area image.Rectangle) (colours []uint32, indices []byte, exact bool) {
	mask := uint32(0xff)
	for !p.sort(screen, area, mask*0x010101, maxBins) {
		mask = mask << 1 & 0xff
	}
	indexOf := make([]byte, len(p.bins))
	for i, cluster := range clusters(p.bins) {
		colours = append(colours, pack(cluster.mean))
		for _, b := range cluster.bins {
			indexOf[b.id] = byte(i)
		}
	}
	p.indices = slices.Grow(p.indices[:0], len(p.binOf))[:len(p.binOf)]
	for cell, id := range p.binOf {
		p.indices[cell] = indexOf[id]
	}
	return colours, p.indices, mask == 0xff && len(p.bins) <= maxColours
}

// sort puts cells that agree in the bits of mask into one bin. It gives up past limit bins.
func (p *palette) sort(screen *vm.Screen, area image.Rectangle, mask uint32, limit int) bool {
	clear(p.table[:])
	p.bins, p.binOf = p.bins[:0], slices.Grow(p.binOf[:0], area.Dx()*area.Dy())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for cells := row(screen, y)[area.Min.X:area.Max.X]; len(cells) > 0; {
			colour, run := cells[0], 1
			for run < len(cells) && cells[run] == colour {
				run++
			}
			b := p.find(colour & mask)
			if len(p.bins) > limit {
				return false
			}
			b.count += uint32(run)
			b.sum[0] += uint32(run) * (colour >> 16)
			b.sum[1] += uint32(run) * (colour >> 8 & 0xff)
			b.sum[2] += uint32(run) * (colour & 0xff)
			for range run {
				p.binOf = append(p.binOf, b.id)
			}
			cells = cells[run:]
		}
	}
	return true
}

func (p *palette) find(key uint32) *bin {
	const goldenRatio = 0x9e3779b1 // multiplying by it scatters keys that are close
	for slot := uint16(key * goldenRatio >> (32 - tableBits)); ; slot++ {
		if p.table[slot] == 0 {
			p.bins = append(p.bins, bin{key: key, id: uint16(len(p.bins))})
			p.table[slot] = uint16(len(p.bins))
		}
		if b := &p.bins[p.table[slot]-1]; b.key == key {
			return b
		}
	}
}

// cluster is a group of bins that share a colour, their mean.
type cluster struct {
	bins   []bin
	mean   [3]float64
	widest int     // the channel in which they differ most
	spread float64 // the squared error in that channel
}

// clusters halves the cluster with the worst error until the colours run out, or each bin has its own.
func clusters(bins []bin) []cluster {
	for i := range bins {
		for channel, sum := range bins[i].sum {
			bins[i].centre[channel] = float64(sum) / float64(bins[i].count)
		}
	}
	all := []cluster{newCluster(bins)}
	for len(all) < min(len(bins), maxColours) {
		worst := &all[0]
		for i := range all {
			if all[i].spread > worst.spread {
				worst = &all[i]
			}
		}
		low, high := worst.halves()
		*worst = newCluster(low)
		all = append(all, newCluster(high))
	}
	return all
}

func newCluster(bins []bin) cluster {
	var count float64
	var sum, squares [3]float64
	for i := range bins {
		b := &bins[i]
		count += float64(b.count)
		for channel := range sum {
			sum[channel] += float64(b.sum[channel])
			squares[channel] += float64(b.sum[channel]) * b.centre[channel]
		}
	}
	c := cluster{bins: bins, spread: -1}
	for channel := range sum {
		c.mean[channel] = sum[channel] / count
		if spread := squares[channel] - sum[channel]*c.mean[channel]; len(bins) > 1 && spread > c.spread {
			c.widest, c.spread = channel, spread
		}
	}
	return c
}

// halves parts the bins at the mean of the widest channel. Neither half is empty.
func (c *cluster) halves() (low, high []bin) {
	cut := 0
	for i := range c.bins {
		if c.bins[i].centre[c.widest] < c.mean[c.widest] {
			c.bins[i], c.bins[cut] = c.bins[cut], c.bins[i]
			cut++
		}
	}
	cut = min(max(cut, 1), len(c.bins)-1)
	return c.bins[:cut], c.bins[cut:]
}

func pack(channels [3]float64) (colour uint32) {
	for _, level := range channels {
		colour = colour<<8 | uint32(level+0.5)
	}
	return colour
}

// include adds a colour to a palette. A full one gives its closest instead, so that cells stay exact.
func include(colours []uint32, colour uint32) (_ []uint32, index byte) {
	if len(colours) < maxColours {
		return append(colours, colour), byte(len(colours))
	}
	distance := func(other uint32) (squares int) {
		for shift := 0; shift < 24; shift += 8 {
			difference := int(colour>>shift&0xff) - int(other>>shift&0xff)
			squares += difference * difference
		}
		return squares
	}
	closest := slices.MinFunc(colours, func(a, b uint32) int { return distance(a) - distance(b) })
	return colours, byte(slices.Index(colours, closest))
}
