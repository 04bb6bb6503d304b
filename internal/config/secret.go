package config

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"umpire/internal/plaintext"
	"umpire/internal/settings"
	"umpire/internal/yamlfile"
)

// secretTable has the keys that say where a secret is kept, and the secret's own, which only a form takes.
func secretTable(key, label, what string, env, file *string) settings.Table {
	return settings.Table{
		{Key: key, Kind: settings.Secret, Label: label, Help: "It is kept in a file of its own.",
			Refusal: "keep " + what + " out of this file, which gets shared; put it in a file of its own named by " + key +
				"_file, or in an environment variable named by " + key + "_env"},
		{Key: key + "_env", Into: env, Help: "The environment variable that holds " + what + "."},
		{Key: key + "_file", Into: file, Help: "The file that holds " + what + "."},
	}
}

var variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// checkSecret tidies the pair of keys KEY_env and KEY_file, and reports whether
// either is set. It never repeats a value, which may be the secret itself.
func (r *reader) checkSecret(node yamlfile.Node, key string, env, file *string) bool {
	*env, *file = strings.Trim(*env, " ${}%"), resolve(r.Dir, *file)
	if *env != "" && *file != "" {
		node.Key(key+"_file").Problemf("both %s_env and %[1]s_file are set; keep one", key)
	} else if *env != "" && !variableName.MatchString(*env) {
		node.Key(key+"_env").Problemf("%s_env wants the name of an environment variable, such as UMPIRE_%s, not the secret itself",
			key, strings.ToUpper(key))
	}
	// A secret written in the file has been reported already.
	return *env != "" || *file != "" || node.Key(key).Exists()
}

// readSecret returns "" if neither source is named.
func readSecret(key, env, file string) (string, error) {
	var secret string
	switch {
	case env != "":
		if secret = strings.TrimRight(os.Getenv(env), "\r\n"); secret != "" {
			break
		}
		if env != strings.ToUpper(env) { // it may be the secret itself, and this goes to the log
			return "", fmt.Errorf("the environment variable that %s_env names is not set; that key takes a name such as UMPIRE_%s, "+
				"not the secret itself, which can go in a file named by %[1]s_file", key, strings.ToUpper(key))
		}
		return "", fmt.Errorf("the environment variable %s (%s_env) is not set; set it before starting umpire, or use %[2]s_file", env, key)
	case file != "":
		data, err := readFile(file)
		if err != nil {
			return "", fmt.Errorf("reading %s_file: %w", key, err)
		}
		if secret = strings.Trim(plaintext.Decode(data), "\n"); secret == "" || strings.Contains(secret, "\n") {
			return "", fmt.Errorf("%s (%s_file) should hold one line, with the secret and nothing else", file, key)
		}
	}
	return secret, nil
}
