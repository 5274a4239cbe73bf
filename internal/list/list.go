// Package list holds the few operations on slices that the standard library lacks.
package list

import "slices"

// Where returns the items that pass the test.
func Where[S ~[]T, T any](items S, test func(T) bool) S {
	var kept S
	for _, item := range items {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Unique drops repeats and keeps the order.
func Unique[T comparable](items []T) []T {
	seen := make(map[T]bool, len(items))
	var kept []T
	for _, item := range items {
		if !seen[item] {
			seen[item], kept = true, append(kept, item)
		}
	}
	return kept
}

// Every reports whether all items pass the test.
func Every[T any](items []T, test func(T) bool) bool {
	return len(Where(items, test)) == len(items)
}

// AppendNew appends those that are not there yet.
func AppendNew[T comparable](items []T, more ...T) []T {
	for _, item := range more {
		if !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return items
}

// Map returns what convert makes of each item, or nil for none.
func Map[T, U any](items []T, convert func(T) U) []U {
	var converted []U
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}
