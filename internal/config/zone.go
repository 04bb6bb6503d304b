package config

import (
	_ "embed"
	"fmt"
	"path"
	"strings"
	"time"
	_ "time/tzdata" // Windows has no zone files

	"umpire/internal/spelling"
)

// zoneNames are the Area/City names of the IANA time zone database (public
// domain). They serve only to forgive and suggest spellings.
//
//go:embed zones.txt
var zoneNames string

// abbreviated says which zones a host may mean by an abbreviation. Some of
// these are zones themselves, but with no daylight saving, which is a trap.
var abbreviated = map[string]string{
	"et est edt eastern":  "America/New_York",
	"ct cst cdt central":  "America/Chicago",
	"mt mst mdt mountain": "America/Denver",
	"pt pst pdt pacific":  "America/Los_Angeles",
	"bst uk":              "Europe/London",
	"cest":                "Europe/Berlin",
	"ist":                 "Asia/Kolkata",
	"jst":                 "Asia/Tokyo",
	"aest aedt":           "Australia/Sydney",
}

// ParseZone finds a time zone by its IANA name, forgiving letter case and
// spaces. Its error suggests the names that may have been meant.
func ParseZone(typed string) (*time.Location, error) {
	name := strings.ReplaceAll(spelling.Tidy(typed), " ", "_")
	lower := strings.ToLower(name)
	if lower == "utc" || lower == "gmt" {
		return time.UTC, nil
	}
	for words, zone := range abbreviated {
		if strings.Contains(" "+words+" ", " "+lower+" ") {
			return nil, fmt.Errorf("the time zone %q does not say when the clocks change; name a city, such as %s", typed, zone)
		}
	}
	for known := range strings.FieldsSeq(zoneNames) {
		if strings.EqualFold(known, name) {
			name = known
		}
	}
	// "Local" would move the deadlines with the computer.
	if zone, err := time.LoadLocation(name); err == nil && name != "" && !strings.HasPrefix(lower, "local") {
		return zone, nil
	}
	if near := nearestZones(name); len(near) > 0 {
		return nil, fmt.Errorf("unknown time zone %q; did you mean %s?", typed, spelling.List(near, "or"))
	}
	return nil, fmt.Errorf("unknown time zone %q; name a large city in it, like America/New_York or Europe/London, or UTC", typed)
}

// nearestZones goes by the city, since people often have the area wrong.
func nearestZones(name string) []string {
	var cities []string
	zoneOf := map[string]string{}
	for zone := range strings.FieldsSeq(zoneNames) {
		cities = append(cities, path.Base(zone))
		zoneOf[path.Base(zone)] = zone
	}
	near := spelling.Nearest(path.Base(name), cities)
	for i, city := range near {
		if strings.EqualFold(city, path.Base(name)) {
			return []string{zoneOf[city]}
		}
		near[i] = zoneOf[city]
	}
	return near
}
