// `play URL` plays against a server. With no argument, it reads and writes again each `Shape<TAB>JSON` line.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	api "example.com/you/rollwright"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func answer[T any](value T, _ any, err error) T { return must(value, err) }

func as(token string) context.Context {
	return context.WithValue(context.Background(), api.ContextAccessToken, token)
}

func play(url string) {
	config := api.NewConfiguration()
	config.Servers = api.ServerConfigurations{{URL: url}}
	client, anyone := api.NewAPIClient(config), context.Background()
	check := answer(client.D10API.RollCheck(anyone).CheckRequest(api.CheckRequest{Pool: 3, Faces: []int64{8, 1, 9}}).Execute())
	fmt.Println("check", check.Successes)

	made := answer(client.TablesAPI.CreateTable(anyone).TableCreation(*api.NewTableCreation("Пятница 盾")).Execute())
	id, gm := made.Table.Id, as(made.GetToken())
	player := as(answer(client.MembersAPI.AddMember(gm, id).MemberCreation(*api.NewMemberCreation("Mei", "player")).Execute()).GetToken())
	fmt.Println("table", made.Table.Name, made.Table.Commitment)

	roll := client.RollsAtATableAPI.RollTableCheck(player, id)
	public, blind := api.NewTableCheck(4), api.NewTableCheck(4)
	public.SetAgain(11)
	public.SetClientSeed("mine")
	seen := answer(roll.TableCheck(*public).Execute()).CheckEvent
	fmt.Println("public", len(seen.Data.Result.Dice), seen.GetProof().ClientSeed, seen.GetProof().Secret)
	blind.SetVisibility("blind")
	unseen := answer(roll.TableCheck(*blind).Execute()).HiddenEvent
	fmt.Println("blind", unseen.Type, unseen.Seq)

	whole, hidden := answer(client.EventsAPI.SyncTable(player, id).Execute()), 0
	for _, event := range whole.Events {
		if event.HiddenEvent != nil {
			hidden++
		}
	}
	fmt.Println("sync", whole.Me.Name, len(whole.Resources.Member), len(whole.Events), hidden)
	patch := api.NewTablePatch()
	patch.SetName("Saturday")
	answer(client.TablesAPI.UpdateTable(gm, id).TablePatch(*patch).Execute())
	delta := answer(client.EventsAPI.SyncTable(player, id).Since(whole.AsOfSeq).Epoch(whole.Epoch).Execute())
	fmt.Println("delta", delta.Table.Name, len(delta.Events))

	_, _, err := roll.TableCheck(*api.NewTableCheck(5000)).Execute()
	problem := err.(*api.GenericOpenAPIError).Model().(api.Problem)
	fmt.Println("error", problem.Status, problem.Code)
}

func main() {
	if len(os.Args) > 1 {
		play(os.Args[1])
		return
	}
	for _, line := range strings.Split(strings.TrimSpace(string(must(io.ReadAll(os.Stdin)))), "\n") {
		name, text, _ := strings.Cut(line, "\t")
		shape := newShape(name) // the test writes this function, since Go cannot find a type by its name
		must(name, json.Unmarshal([]byte(text), shape))
		fmt.Println(string(must(json.Marshal(shape))))
	}
}
