// Baekjoon 12100 on arrays, which Go copies by value.
package main

import (
	"bufio"
	"fmt"
	"os"
)

const moves = 5

type board [20][20]int32

var n int

func rotate(from *board) (to board) {
	for row := 0; row < n; row++ {
		for col := 0; col < n; col++ {
			to[col][n-1-row] = from[row][col]
		}
	}
	return to
}

func mergeLeft(from *board) (to board) {
	for row := 0; row < n; row++ {
		placed, mergeable := 0, int32(0)
		for _, tile := range from[row][:n] {
			if tile != 0 && tile == mergeable {
				to[row][placed-1], mergeable = 2*tile, 0
			} else if tile != 0 {
				to[row][placed], mergeable = tile, tile
				placed++
			}
		}
	}
	return to
}

func best(now board, movesLeft int) (largest int32) {
	for at := 0; at < n*n; at++ {
		if tile := now[at/n][at%n]; tile > largest {
			largest = tile
		}
	}
	for turn := 0; turn < 4 && movesLeft > 0; turn++ {
		if tile := best(mergeLeft(&now), movesLeft-1); tile > largest {
			largest = tile
		}
		now = rotate(&now)
	}
	return largest
}

func main() {
	reader := bufio.NewReader(os.Stdin)
	var start board
	fmt.Fscan(reader, &n)
	for at := 0; at < n*n; at++ {
		fmt.Fscan(reader, &start[at/n][at%n])
	}
	fmt.Println(best(start, moves))
}
