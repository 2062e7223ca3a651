package reportcli_test

import (
	"testing"

	"github.com/lambdalifter/lifter/internal/benchtest"
)

func TestMain(m *testing.M) { benchtest.Main(m) }

func TestScripts(t *testing.T) { benchtest.Scripts(t) }
