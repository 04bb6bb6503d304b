package private

import (
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

func wantPrivate(t *testing.T, path string) {
	t.Helper()
	descriptor, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		t.Fatal(err)
	}
	if list := descriptor.String(); !strings.Contains(list, "D:P") || strings.Count(list, "(A;") > 3 {
		t.Errorf("%s has the list %s", path, list)
	}
}
