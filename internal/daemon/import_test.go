package daemon

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"umpire/internal/connector/paste"
	"umpire/internal/loopmail"
	"umpire/internal/moderator"
	"umpire/internal/store"
	"umpire/parser"
)

// largeExport has more PMs than one transaction takes. Its first is an order of
// Alice's, its last one of Bob's, and the rest are from a stranger.
func (r *rig) largeExport() moderator.Submission {
	written := r.time().Format(time.RFC3339)
	data := fmt.Appendf(nil, "Date,From,Message\n%s,Alice,smuggle 100\n", written)
	for i := range 2 * parser.MaxEnclosed {
		data = fmt.Appendf(data, "%s,Stranger,hello %d\n", written, i)
	}
	data = fmt.Appendf(data, "%s,Bob,smuggle 100\n", written)
	return moderator.Submission{As: "host", Files: []paste.File{{Name: "pms.csv", Data: data}}}
}

func TestAnOrderIsTakenInTheMiddleOfALargeImport(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.once()
	other := r.open()
	importer := moderator.New(other.Config, other.Store, moderator.Options{Rules: other.Rules, Now: r.time, Changed: func() {
		if r.status().Orders["Carol"] == nil {
			r.submit("Carol", "smuggle 50")
		}
	}})
	_, err := importer.Submit(t.Context(), "lg", r.largeExport())
	must(t, err)
	r.wantApplied("Alice: smuggle 100", "Carol: smuggle 50", "Bob: smuggle 100")
}

func TestAnImportIsRehearsedWhileAnotherProcessWrites(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.once()
	other, export := r.open(), r.largeExport()
	export.Rehearsal = true
	var report moderator.Report
	must(t, r.Store.Update(t.Context(), func(*store.Tx) (err error) {
		report, err = other.Moderator.Submit(t.Context(), "lg", export)
		return err
	}))
	if !slices.Equal(report.Accepted, []string{"as Alice: smuggle 100", "as Bob: smuggle 100"}) {
		t.Errorf("the rehearsal accepted %q", report.Accepted)
	}
	r.wantApplied()
}
