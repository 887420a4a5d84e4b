// `Play URL` plays against a server. With no argument, it reads and writes again each `Shape<TAB>JSON` line.

import java.io.PrintStream
import java.net.URI
import java.net.http.HttpClient
import java.net.http.HttpRequest
import java.net.http.HttpResponse
import rollwright.infrastructure.Serializer.gson
import rollwright.models.*

val out = PrintStream(System.out, true, Charsets.UTF_8)

inline fun <reified T> send(method: String, url: String, token: String?, body: Any? = null): T {
    val text = HttpRequest.BodyPublishers.ofString(body?.let(gson::toJson) ?: "")
    val request = HttpRequest.newBuilder(URI(url)).method(method, text).header("Content-Type", "application/json")
    token?.let { request.header("Authorization", "Bearer $it") }
    val answer = HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString())
    return gson.fromJson(answer.body(), T::class.java)
}

fun play(url: String) {
    val check = send<CheckResult>("POST", "$url/v1/d10/checks", null, CheckRequest(3, faces = listOf(8, 1, 9)))
    out.println("check ${check.successes}")

    val made = send<TableWithToken>("POST", "$url/v1/tables", null, NewTable("Пятница 盾"))
    val table = "$url/v1/tables/${made.table.id}"
    val player = send<MemberWithToken>("POST", "$table/members", made.token, NewMember("Mei", NewMember.Role.player)).token
    out.println("table ${made.table.name} ${made.table.commitment}")

    fun roll(check: TableCheck) = send<CheckEventOrHidden>("POST", "$table/d10/checks", player, check)
    val seen = roll(TableCheck(4, again = 11, clientSeed = "mine"))
    out.println("public ${seen.data!!.result.dice.size} ${seen.proof!!.clientSeed} ${seen.proof.secret}")
    val blind = roll(TableCheck(4, visibility = "blind"))
    out.println("blind ${blind.type} ${blind.seq}")

    val whole = send<Sync>("GET", "$table/sync", player)
    val hidden = whole.events.count { it.type == "hidden" }
    out.println("sync ${whole.me.name} ${whole.resources.member.size} ${whole.events.size} $hidden")
    send<Table>("PATCH", table, made.token, TablePatch(name = "Saturday"))
    val delta = send<Sync>("GET", "$table/sync?since=${whole.asOfSeq}&epoch=${whole.epoch}", player)
    out.println("delta ${delta.table.name} ${delta.events.size}")

    val problem = send<Problem>("POST", "$table/d10/checks", player, TableCheck(5000))
    out.println("error ${problem.status} ${problem.code}")
}

fun main(arguments: Array<String>) {
    if (arguments.isNotEmpty()) return play(arguments.single())
    for ((name, text) in System.`in`.reader().readLines().map { it.split('\t') }) {
        out.println(gson.toJson(gson.fromJson(text, Class.forName("rollwright.models.$name"))))
    }
}
