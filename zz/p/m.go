package main
import ("os";"fmt";"time";"runtime";"runtime/pprof";"syscall";"parl/diag";"parl/compiler";"parl/vm";"parl/vm/native";"parl/vm/native/translate")
func cpu() time.Duration { var r syscall.Rusage; syscall.Getrusage(0,&r); return time.Duration(r.Utime.Nano()+r.Stime.Nano())}
func al() uint64 {var m runtime.MemStats; runtime.ReadMemStats(&m); return m.TotalAlloc>>20}
func main(){ w,_:=os.Create("/tmp/eng/cpu.prof"); pprof.StartCPUProfile(w); defer pprof.StopCPUProfile()
 for _,f:=range os.Args[1:] { b,_:=os.ReadFile(f); p,err:=compiler.Build(diag.NewSource(f,string(b)),compiler.Options{NoWarnings:true}); if err!=nil {panic(err)}
 runtime.GC(); t0,a0:=cpu(),al()
 m,err:=translate.Translate(p,translate.Options{Options:vm.Options{Width:256,Height:256}.WithDefaults(p)}); if err!=nil {panic(err)}
 t1,a1:=cpu(),al()
 in,err:=native.Compile(m.Binary); if err!=nil {panic(err)}
 t2,a2:=cpu(),al()
 fmt.Println(f,len(p.Code),"instrs; translate",t1-t0,a1-a0,"MB; bytes",len(m.Binary),"; wazero",t2-t1,a2-a1,"MB"); in.Close()
 }
 h,_:=os.Create("/tmp/eng/mem.prof"); pprof.Lookup("allocs").WriteTo(h,0)
}
