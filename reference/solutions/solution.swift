// Baekjoon 12100 by rotate-then-left: only one direction is ever written out.
let MOVES = 5

func tiltLeft(_ row: [Int]) -> [Int] {
    var tilted = [Int](repeating: 0, count: row.count)
    var cursor = 0
    for tile in row where tile != 0 {
        if tilted[cursor] == 0 {
            tilted[cursor] = tile
        } else if tilted[cursor] == tile {
            tilted[cursor] *= 2
            cursor += 1
        } else {
            cursor += 1
            tilted[cursor] = tile
        }
    }
    return tilted
}

func best(_ start: [[Int]], _ movesLeft: Int) -> Int {
    if movesLeft == 0 { return start.joined().max()! }
    var board = start
    var largest = 0
    for _ in 0..<4 {
        largest = max(largest, best(board.map(tiltLeft), movesLeft - 1))
        board = board.indices.map { col in board.reversed().map { $0[col] } }
    }
    return largest
}

let n = Int(readLine()!)!
print(best((0..<n).map { _ in readLine()!.split(separator: " ").map { Int($0)! } }, MOVES))
