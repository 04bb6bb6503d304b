package mafia

import (
	"fmt"
	"slices"
)

// A trait is something that holds for a role without any order.
type trait string

const (
	bulletproof   trait = "bulletproof"
	strongman     trait = "strongman"
	ninja         trait = "ninja"
	ascetic       trait = "ascetic"
	macho         trait = "macho"
	readsAsAlly   trait = "reads_as_ally"
	readsAsEnemy  trait = "reads_as_enemy"
	scansPositive trait = "scans_positive"
	innocent      trait = "innocent"
	doubleVote    trait = "double_vote"
	mason         trait = "mason"
	neighbor      trait = "neighbor"
	linked        trait = "linked"
	lover         trait = "lover"
	vital         trait = "vital"
	returns       trait = "returns"
)

type traitRule struct {
	trait       trait
	usual, help string
}

// traitRules give role cards and the manual's table their words.
var traitRules = []traitRule{
	{bulletproof, "Bulletproof", "Ordinary kills fail on this role."},
	{strongman, "Strongman", "Nothing protects against this role's kills."},
	{ninja, "Ninja", "Is not seen by those who track, watch or detect."},
	{ascetic, "Ascetic", "Everything but a kill fails on this role."},
	{macho, "Macho", "Cannot be protected."},
	{readsAsAlly, "Godfather", "Reads as an ally."},
	{readsAsEnemy, "Miller", "Reads as an enemy."},
	{scansPositive, "", "Scans positive."},
	{innocent, "Innocent Child", "This role's side is published as the game opens."},
	{doubleVote, "Double Voter", "Has a vote that counts twice."},
	{mason, "Mason", "Knows the others of this role, and shares a channel with them."},
	{neighbor, "Neighbor", "Shares a channel with the other neighbors, who may be on any side."},
	{linked, "Partner", "One of a pair who share a channel. A vote, kill, recruitment or protection that would land on one lands on the other."},
	{lover, "Lover", "One of a pair. When one dies, so does the other."},
	{vital, "Vengeful's Godfather", "If this role is voted out, its whole team goes too."},
	{returns, "Survivor", "Comes back once after being eliminated."},
}

func traitNames() (names []string) {
	for _, r := range traitRules {
		names = append(names, string(r.trait))
	}
	return names
}

func (r *role) has(t trait) bool { return slices.Contains(r.Traits, t) }

func (r *role) isVanilla() bool {
	return len(r.Abilities)+len(r.Traits)+r.Vests == 0 && r.BackupOf == ""
}

// about describes what a role has besides abilities. A return is left to the wording, which has its options.
func (s *setup) about(r *role) (sentences []string) {
	for _, rule := range traitRules {
		if r.has(rule.trait) && rule.trait != returns {
			sentences = append(sentences, rule.help)
		}
	}
	if r.Vests == 1 {
		sentences = append(sentences, "Survives one ordinary kill.")
	} else if r.Vests > 1 {
		sentences = append(sentences, fmt.Sprintf("Survives %d ordinary kills.", r.Vests))
	}
	if r.BackupOf != "" {
		sentences = append(sentences, fmt.Sprintf("Gains the abilities of the %s once that player is out.", s.role(r.BackupOf).Name))
	}
	return sentences
}
