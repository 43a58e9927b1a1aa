package main

import (
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"time"
)

func startNeighbour() (stop func(), err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self, "-neighbour")
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	return func() {
		lifeline.Close()
		cmd.Wait()
	}, cmd.Start()
}

// beBusy fights for every core and for the caches in irregular bursts, as another job on a shared
// runner does. It is busy two thirds of the time.
func beBusy() {
	for range runtime.NumCPU() {
		go func() {
			memory := make([]byte, 32<<20)
			for {
				for end := time.Now().Add(rand.N(time.Second)); time.Now().Before(end); {
					for i := 0; i < len(memory); i += 64 {
						memory[i]++
					}
				}
				time.Sleep(rand.N(time.Second / 2))
			}
		}()
	}
	io.Copy(io.Discard, os.Stdin)
}
