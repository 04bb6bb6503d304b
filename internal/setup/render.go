package setup

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"math"
	"strings"
	"text/template"

	"gopkg.in/yaml.v3"

	"umpire/internal/plaintext"
	"umpire/internal/settings"
	"umpire/internal/yamledit"
	"umpire/internal/yamlfile"
)

//go:embed games.yaml.tmpl
var fileText string

// file is parsed only when needed, so that other commands start sooner.
func file() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"q": yamledit.Quote, "list": quoteList}).Parse(fileText))
}

func quoteList(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = yamledit.Quote(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// renderHead returns a file up to its games. The plan's mailbox has been filled.
func renderHead(plan Plan) (string, error) {
	view := struct {
		Plan
		TrustedServer, OAuthProvider string
		PasswordFile, SecretFile     string
	}{Plan: plan, PasswordFile: passwordFile, SecretFile: secretFile}
	if plan.Mailbox != nil {
		provider, _ := plan.Mailbox.Provider()
		view.TrustedServer, view.OAuthProvider = provider.TrustedServer, plan.Mailbox.oauthProvider()
	}
	var text strings.Builder
	err := file().ExecuteTemplate(&text, "head", view)
	return text.String(), err
}

// renderGame returns the lines of a game, as an item of a list that is not indented.
func renderGame(g Game) ([]string, error) {
	options, err := optionLines(g.Options, g.Chosen)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	err = file().ExecuteTemplate(&text, "game", struct {
		Game
		OptionLines []string
	}{g, options})
	return strings.Split(strings.TrimSpace(text.String()), "\n"), err
}

// optionLines writes options out afresh, so that they cannot reach past their key.
func optionLines(typed string, chosen []settings.Value) ([]string, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(plaintext.Decode([]byte(typed))), &document); err != nil {
		return nil, fmt.Errorf("the options cannot be read (%w); write them like {map: europe, days: 4}", err)
	}
	options := &yaml.Node{Kind: yaml.MappingNode}
	if len(document.Content) > 0 {
		options = document.Content[0]
	}
	if options.Kind != yaml.MappingNode {
		return nil, errors.New("each option needs a name, a colon and a space, like {map: europe, days: 4}")
	}
	for _, value := range chosen {
		for i := 0; i < len(options.Content); i += 2 {
			if yamlfile.FoldKey(options.Content[i].Value) == value.Setting.Key {
				return nil, fmt.Errorf("the option %s is given twice, in its own box and among the written ones; keep one", value.Setting.Key)
			}
		}
		options.Content = append(options.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: value.Setting.Key}, Node(value))
	}
	if len(options.Content) == 0 {
		return nil, nil
	}
	options.Style = 0
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(options), encoder.Close())
	return strings.Split(strings.TrimSpace(text.String()), "\n"), err
}

// Node returns a value for the file. It keeps text as text, and has a number or a switch bare.
func Node(value settings.Value) *yaml.Node {
	list := yamledit.List()
	for _, text := range value.Items {
		item, kind := yamledit.Text(text), value.Setting.Kind
		if (kind == settings.Number || kind == settings.Bool) && (settings.Setting{Kind: kind, Min: math.MinInt32}).Check(text) == nil {
			item = yamledit.Bare(text)
		}
		list.Content = append(list.Content, item)
	}
	if shape := value.Setting.Shape; shape == settings.One || shape == settings.ByName {
		return list.Content[0]
	}
	return list
}
