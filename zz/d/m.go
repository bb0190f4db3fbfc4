package main
import ("os";"context";"encoding/binary";"path/filepath";"github.com/tetratelabs/wazero";"parl/diag";"parl/compiler";"parl/vm";"parl/vm/native/translate")
func main(){ f:=os.Args[1]; b,_:=os.ReadFile(f); p,_:=compiler.Build(diag.NewSource(f,string(b)),compiler.Options{NoWarnings:true})
 m,err:=translate.Translate(p,translate.Options{Options:vm.Options{Width:256,Height:256}.WithDefaults(p)}); if err!=nil {panic(err)}
 d,_:=os.MkdirTemp("/tmp/eng","cc"); defer os.RemoveAll(d); c,_:=wazero.NewCompilationCacheWithDir(d); ctx:=context.Background()
 _,err=wazero.NewRuntimeWithConfig(ctx,wazero.NewRuntimeConfigCompiler().WithCompilationCache(c)).CompileModule(ctx,m.Binary); if err!=nil {panic(err)}
 g,_:=filepath.Glob(d+"/*/*"); x,_:=os.ReadFile(g[0]); o:=7+int(x[6]); n:=int(binary.LittleEndian.Uint32(x[o:])); o+=4
 first:=int(binary.LittleEndian.Uint64(x[o+8*14:])); o+=8*n; size:=int(binary.LittleEndian.Uint64(x[o:]))
 os.WriteFile("/tmp/eng/code.bin",x[o+8+first:o+8+size],0o644)
}
