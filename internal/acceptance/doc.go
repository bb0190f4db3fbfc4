// Package acceptance tests the product as a whole: every case on every engine,
// every command in the manual, and the rules on which package may import which.
package acceptance
