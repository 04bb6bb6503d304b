package when

import (
	"fmt"
	"strings"
	"sync"
	"time"
	"unicode"
)

var fillers = []string{"at", "on", "the", "of", "st", "nd", "rd", "th", "this", "time", "local"}

// monthNames has a line for each language, in the form that dates use.
const monthNames = `january february march april may june july august september october november december
januar februar märz april mai juni juli august september oktober november dezember
janvier février mars avril mai juin juillet août septembre octobre novembre décembre
enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro
gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
januari februari maart april mei juni juli augustus september oktober november december
januari februari mrt april maj juni juli augusti september oktober november desember
januar februar marts april maj juni juli august september oktober november december
tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta syyskuuta lokakuuta marraskuuta joulukuuta
jaanuar veebruar märts aprill mai juuni juuli august september oktoober november detsember
stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia
ledna února března dubna května června července srpna září října listopadu prosince
januára februára marca apríla mája júna júla augusta septembra októbra novembra decembra
január február március április május június július augusztus szeptember október november december
ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie
ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık
января февраля марта апреля мая июня июля августа сентября октября ноября декабря
січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня
януари февруари март април май юни юли август септември октомври ноември декември
ιανουαρίου φεβρουαρίου μαρτίου απριλίου μαΐου ιουνίου ιουλίου αυγούστου σεπτεμβρίου οκτωβρίου νοεμβρίου δεκεμβρίου`

// monthLikeWeekdays are Tuesday in the Romance languages and Wednesday in Hungarian.
var monthLikeWeekdays = []string{"mar", "sze"}

// halvesOfDay puts Greek and Malay into English.
var halvesOfDay = strings.NewReplacer("π.μ.", "am", "μ.μ.", "pm", " πμ", " am", " μμ", " pm", " ptg", " pm")

// months maps every name, and each start of one, to its month. The earlier language wins.
var months = sync.OnceValue(func() map[string]time.Month {
	byName := map[string]time.Month{}
	for i, name := range strings.Fields(monthNames) {
		letters := []rune(name)
		for n := 3; n <= len(letters); n++ {
			if start := string(letters[:n]); byName[start] == 0 {
				byName[start] = time.Month(i%12 + 1)
			}
		}
	}
	return byName
})

func weekday(word string) (time.Weekday, bool) {
	for day := range time.Weekday(7) {
		if name := day.String(); len(word) >= 3 && len(word) <= len(name) && strings.EqualFold(name[:len(word)], word) {
			return day, true
		}
	}
	return 0, false
}

// BeginsWithDay reports whether text begins with "today" or "yesterday", in one of several languages.
func BeginsWithDay(text string) bool {
	rest := strings.TrimLeftFunc(text, unicode.IsLetter)
	days, ok := dayShift(strings.ToLower(text[:len(text)-len(rest)]))
	return ok && days <= 0
}

func dayShift(word string) (days int, ok bool) {
	switch word {
	case "today", "tonight", "heute", "hoy", "hoje", "oggi", "vandaag", "aujourd", "idag", "dziś", "dzisiaj", "сегодня":
		return 0, true
	case "yesterday", "gestern", "hier", "ayer", "ontem", "ieri", "gisteren", "igår", "wczoraj", "вчера":
		return -1, true
	case "tomorrow":
		return 1, true
	}
	return 0, false
}

// zoneHours holds the abbreviations that have one common meaning.
var zoneHours = sync.OnceValue(func() map[string]float64 {
	return map[string]float64{
		"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7,
		"akst": -9, "akdt": -8, "hst": -10, "brt": -3, "wet": 0, "west": 1, "bst": 1,
		"cet": 1, "mez": 1, "seč": 1, "cest": 2, "mesz": 2, "selč": 2, "eet": 2, "oez": 2, "eest": 3, "oesz": 3,
		"msk": 3, "sast": 2, "sgt": 8, "hkt": 8, "awst": 8, "jst": 9, "kst": 9,
		"acst": 9.5, "acdt": 10.5, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13,
	}
})

// namedZone returns nil if word names no zone. Either abbreviation of the home
// zone means that zone, since people write EST all summer.
func namedZone(word string, home *time.Location) *time.Location {
	place := ""
	switch word {
	case "utc", "gmt", "ut", "z":
		return time.UTC
	case "et", "eastern":
		place = "America/New_York"
	case "ct", "central":
		place = "America/Chicago"
	case "mt", "mountain":
		place = "America/Denver"
	case "pt", "pacific":
		place = "America/Los_Angeles"
	}
	if place != "" {
		zone, _ := loadZone(place)
		return zone
	}
	for _, month := range [...]time.Month{time.January, time.July} {
		if name, _ := time.Date(2025, month, 1, 0, 0, 0, 0, home).Zone(); strings.EqualFold(name, word) {
			return home
		}
	}
	if hours, ok := zoneHours()[word]; ok {
		return time.FixedZone(strings.ToUpper(word), int(hours*3600))
	}
	return nil
}

// loadZone takes a name such as america/new_york in any letter case.
func loadZone(name string) (*time.Location, error) {
	letters := []rune(strings.ToLower(name))
	for i := range letters {
		if i == 0 || !unicode.IsLetter(letters[i-1]) {
			letters[i] = unicode.ToUpper(letters[i])
		}
	}
	for _, spelling := range []string{name, string(letters)} {
		if zone, err := time.LoadLocation(spelling); err == nil {
			return zone, nil
		}
	}
	return nil, fmt.Errorf("there is no time zone %q", name)
}

// fixedZone takes the groups sign, hours and minutes.
func fixedZone(m []string) *time.Location {
	seconds := number(m[2])*3600 + number(m[3])*60
	if m[1] == "-" {
		seconds = -seconds
	}
	return time.FixedZone("", seconds)
}
