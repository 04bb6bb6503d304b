package private

import (
	"errors"
	"fmt"

	"golang.org/x/sys/windows"
)

// restrictAccess gives a file or folder the list that a user's profile has: the
// user, the system and the administrators. What is made in a folder inherits it.
func restrictAccess(path string, isFolder bool) error {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return fmt.Errorf("finding who runs umpire: %w", err)
	}
	inherited := ""
	if isFolder {
		inherited = "OICI"
	}
	descriptor, err := windows.SecurityDescriptorFromString(fmt.Sprintf("D:P(A;%[1]s;FA;;;%[2]s)(A;%[1]s;FA;;;SY)(A;%[1]s;FA;;;BA)", inherited, user.User.Sid))
	if err != nil {
		return err
	}
	list, _, err := descriptor.DACL()
	if err != nil {
		return err
	}
	err = windows.SetNamedSecurityInfo(path, windows.SE_FILE_OBJECT,
		windows.DACL_SECURITY_INFORMATION|windows.PROTECTED_DACL_SECURITY_INFORMATION, nil, nil, list, nil)
	// Memory sticks have no lists, and a shared drive may keep them to its administrator.
	if err == nil || errors.Is(err, errors.ErrUnsupported) || errors.Is(err, windows.ERROR_INVALID_FUNCTION) || errors.Is(err, windows.ERROR_ACCESS_DENIED) {
		return nil
	}
	return fmt.Errorf("keeping %s from other users: %w", path, err)
}
