// Package acceptance tests the product as a whole: every case on every engine,
// every command in the manual, files as people save them, the release archive,
// the editor extension, and the rules on which package may import which.
package acceptance
