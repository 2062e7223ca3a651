package hunt
import ("testing";"fmt";"os";"math/rand/v2";"os/exec";"github.com/lambdalifter/lifter/internal/bench/arena")
func TestRates(t *testing.T){
 s:=newSources(Options{MinSide:5,MaxSide:40})
 for i,r:=range brokenRules{
  p:=fmt.Sprint("/tmp/hb/bots/",i)
  if _,err:=os.Stat(p);err!=nil{ os.MkdirAll("/tmp/hb/bots",0o777); exec.Command("cp",r.build(t),p).Run() }
  rng:=rand.New(rand.NewPCG(5,5)); hit:=0
  for range 400 { d,_:=s.all[len(s.all)-1].draw(rng); c,_:=untimed(p)(t.Context(),d.m,1); if arena.Misreported(c){hit++} }
  fmt.Println(hit,r.name)
 }
}
