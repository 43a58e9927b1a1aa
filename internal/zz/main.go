package main
import ("context";"fmt";"time";"os"
"example.com/solvebench/impl/catalog"
"example.com/solvebench/internal/survey"
"example.com/solvebench/internal/growth"
"example.com/solvebench/internal/budget")
func main(){ ctx:=context.Background()
claims:=[]string{"1","log n","n","n log n","n^1.5","n^2","n^3","n^5","1.5^n","1.7^n","2^n","n*2^n","3^n","4^n","5^n","n!"}
fmt.Printf("%40s","");for _,c:=range claims{fmt.Printf("%-6.5s",c)};fmt.Println()
for _,g:=range catalog.Games(){for _,s:=range g.Solvers{ for _,a:=range os.Args[1:]{ d,_:=time.ParseDuration(a)
 r,_:=survey.Run(ctx,g,s,survey.Options{Limits:budget.Of(d),Claim:"n"})
 var p []growth.Point; sc:=false
 for _,x:=range r.Samples{sc=sc||x.Kind=="worst";p=append(p,growth.Point{Size:x.Size,Count:float64(x.States),AtLeast:sc&&x.Kind=="hard"})}
 fmt.Printf("%-15.15s %-10.10s %-6s %-6s",g.Name,s.Name,a,s.States)
 for _,c:=range claims{b,_:=growth.ParseBound(c);fmt.Printf("%-6.1s",growth.Judge(p,b,growth.Exact))}
 b,_:=growth.ParseBound(s.States);fmt.Println(growth.Judge(p,b,growth.Exact),r.States.Fit)
}}}}
