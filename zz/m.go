package main
import ("os";"fmt";"slices";"time";"parl/diag";"parl/parir";"parl/vm";"parl/vm/flow";"parl/vm/native";"parl/internal/testkit/runtest")
func main(){ for _,f:=range os.Args[1:] { b,_:=os.ReadFile(f); p,err:=parir.PArIR.Load(diag.NewSource(f,string(b))); if err!=nil {fmt.Println(f,"NOLOAD");continue}
 o:=vm.Options{Seed:3}
 want:=runtest.Interpret(p,o,300000); st:="ok"; if want.Fault!=nil {st="faults"}
 a:=flow.Analyse(p); var h flow.Habit; for _,x:=range a.Habits {h|=x.Habit}
 got:=&runtest.Outcome{}; o.Output=got
 e,err:=native.New(p,o); if err!=nil { s:=err.Error(); fmt.Printf("%s %s REFUSED %010b %s\n",f,st,h,s[min(len(f),len(s)):]); continue }
 t:=time.Now()
 got.Follow(e,func()bool{return !want.Ended&&len(got.Events)>=len(want.Events)||time.Since(t)>5*time.Second})
 if !want.Ended && len(got.Events)>len(want.Events){got.Events=got.Events[:len(want.Events)]}
 if !slices.Equal(got.Events,want.Events)||want.Ended&&!slices.Equal(got.Pixels,want.Pixels) {fmt.Println(f,st,"DIFFER");continue}
 fmt.Println(f,st,e.Name(),e.Reason())
}}
