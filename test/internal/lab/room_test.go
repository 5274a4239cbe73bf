package lab

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestLabsThatAllGrowNeitherDeadlockNorOverfill(t *testing.T) {
	const total = defaultSlots*plainLab + 1
	dir := t.TempDir()
	var booted, ended sync.WaitGroup
	var inUse atomic.Int32
	booted.Add(defaultSlots)
	for _, weight := range [defaultSlots]int{kubernetesLab, severalPlanes, severalPlanes} {
		ended.Go(func() {
			var held holding
			defer held.giveBack()
			if err := held.grow(dir, plainLab, total); err != nil {
				t.Error(err)
			}
			booted.Done()
			booted.Wait()
			if err := held.grow(dir, weight, total); err != nil {
				t.Error(err)
			}
			if now := inUse.Add(int32(weight)); now > total {
				t.Errorf("%d of %d shares are in use", now, total)
			}
			time.Sleep(50 * time.Millisecond)
			inUse.Add(-int32(weight))
		})
	}
	ended.Wait()
}
