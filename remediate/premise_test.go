package remediate

import (
	"encoding/json"
	"regexp"
	"testing"

	"doctor/internal/testkit/stored"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/plan"
	"doctor/remediate/internal/record"
)

// harmless are the actions that look destructive and need no premise, each with why.
var harmless = map[string]string{
	"bring-back":     "its guards refuse to displace anything",
	"keep-copy":      "it only removes its own unfinished copy",
	"promote-member": "etcd itself refuses a learner that has not caught up",
	"end-components": "they hold no data, and its guard is that the kubelet will start them again",
	"stop-unit":      "it takes back the start of a unit that holds no data",

	"stop-time-service": "it takes back the start of a unit that holds no data",
}

func TestEveryDestructiveActionHasPremises(t *testing.T) {
	var r record.Record
	if err := json.Unmarshal(stored.Read(t, "testdata/every-action.json"), &r); err != nil {
		t.Fatal(err)
	}
	destroys := regexp.MustCompile(`systemctl (-q )?stop|\bkill (-TERM|-KILL|-9|\$)|rm -rf|docker (stop|rm)|rmp|member (remove|add|update|promote)| compact `)
	for _, e := range r.Entries {
		a := decodeWhole(t, e)
		s := a.Spec(e.Host)
		switch destructive, excused := s.Risk == action.High || s.Final || destroys.MatchString(s.Command), harmless[e.Action] != ""; {
		case destructive && !excused && len(plan.PremisesOf(a)) == 0:
			t.Errorf("%s needs a case in premisesOf", e.Action)
		case excused && (!destructive || len(plan.PremisesOf(a)) > 0):
			t.Errorf("%s needs no excuse", e.Action)
		}
	}
}
