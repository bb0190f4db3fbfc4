package bridge

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"

	"parl/diag"
)

// The fragment of a share link is "v2=" and then the work: as JSON, compressed
// with zlib (whose checksum finds damage), in URL-safe base 64. Version 1 had no listing.
const (
	linkVersion = "2"
	// A link may come from anyone, and a short one could inflate to gigabytes.
	maxInflated = 2 << 20
	// Firefox opens no address longer than 1 MiB.
	maxFragment = 1_000_000
	// A name goes into menus and the title. This many bytes hold any that can be typed.
	longestName = 256
)

var (
	linkPrefix = regexp.MustCompile(`^v(\d{1,9})=`)

	errDamagedLink = errors.New("this link is damaged, perhaps cut short when it was copied; ask for it again")
)

func pack(work Work) (fragment string, err error) {
	if _, err := work.machineOptions(); err != nil {
		return "", err
	}
	text, err := json.Marshal(work)
	if err != nil {
		return "", err
	}
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	if _, err := writer.Write(text); err != nil {
		return "", err
	}
	err = writer.Close()
	fragment = "v" + linkVersion + "=" + base64.RawURLEncoding.EncodeToString(packed.Bytes())
	if len(text) > maxInflated || len(fragment) > maxFragment {
		return "", errors.New("this program is too large for a link; download it and send the file")
	}
	return fragment, err
}

func unpack(fragment string) (work Work, err error) {
	prefix := linkPrefix.FindStringSubmatch(fragment)
	if prefix == nil {
		return work, errDamagedLink
	}
	if prefix[1] != linkVersion && prefix[1] != "1" {
		return work, fmt.Errorf("this link is of version %s, and needs a newer playground", prefix[1])
	}
	packed, err := base64.RawURLEncoding.DecodeString(fragment[len(prefix[0]):])
	if err != nil {
		return work, errDamagedLink
	}
	reader, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return work, errDamagedLink
	}
	text, err := io.ReadAll(io.LimitReader(reader, maxInflated+1))
	if len(text) > maxInflated {
		return work, fmt.Errorf("this link holds more than the limit of %d MiB", maxInflated>>20)
	}
	if err != nil || json.Unmarshal(text, &work) != nil {
		return work, errDamagedLink
	}
	if len(work.Name) > longestName {
		work.Name = diag.Shorten(work.Name)
	}
	_, badText := work.input()
	_, badSettings := work.machineOptions()
	if err := errors.Join(badText, badSettings); err != nil {
		return work, fmt.Errorf("this link cannot be opened: %w", err)
	}
	return work, nil
}
