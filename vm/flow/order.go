package flow

import "slices"

// ReversePostorder lists the addresses that can be reached from entry, each
// before those that it leads to, loops aside. Where there is a choice, lower
// addresses come first. It skips those that are seen, and marks the others.
func ReversePostorder(entry int32, seen []bool, successors func(int32) [2]int32) (order []int32) {
	seen[entry] = true
	for path := []int32{entry}; len(path) > 0; {
		last, next := path[len(path)-1], int32(None)
		for _, successor := range successors(last) {
			if successor > next && !seen[successor] {
				next = successor
			}
		}
		if next == None {
			order, path = append(order, last), path[:len(path)-1]
		} else {
			seen[next], path = true, append(path, next)
		}
	}
	slices.Reverse(order)
	return order
}
