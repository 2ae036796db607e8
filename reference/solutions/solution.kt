// Baekjoon 12100: up and down are left and right on the transposed board.
const val MOVES = 5

fun mergeLeft(row: List<Int>): List<Int> {
    val tiles = row.filter { it != 0 }
    val merged = ArrayList<Int>()
    var at = 0
    while (at < tiles.size) {
        val count = if (tiles[at] == tiles.getOrNull(at + 1)) 2 else 1
        merged.add(tiles[at] * count)
        at += count
    }
    return List(row.size) { merged.getOrElse(it) { 0 } }
}

fun best(board: List<List<Int>>, movesLeft: Int): Int {
    if (movesLeft == 0) return board.maxOf { row -> row.maxOf { it } }
    val transposed = board.indices.map { col -> board.map { it[col] } }
    val views = listOf(board, transposed).flatMap { view -> listOf(view, view.map { it.asReversed() }) }
    return views.maxOf { view -> best(view.map(::mergeLeft), movesLeft - 1) }
}

fun main() {
    val n = readln().trim().toInt()
    println(best(List(n) { readln().trim().split(" ").map(String::toInt) }, MOVES))
}
