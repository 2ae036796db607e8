//! For each fault of the catalogue: what goes wrong, and what to look for in the code.

use crate::faults::FaultKind::{self, *};
use crate::text::Text;

pub fn explanation(kind: FaultKind) -> Text {
    let (en, ko) = match kind {
        // Moves.
        MergesAgain => (
            "A tile made by a merge merges again in the same move: 2 2 4 gives 8, not 4 4. \
             Mark a merged tile, or step past it.",
            "합쳐진 타일이 같은 이동에서 또 합쳐집니다. 2 2 4는 8이 아니라 4 4가 되어야 합니다. \
             합쳐진 칸을 표시해 두거나 그 칸을 건너뛰세요.",
        ),
        MergesBackward => (
            "A tile made by a merge merges with the tile before it: 4 2 2 gives 8, not 4 4. \
             After a merge, stop moving that tile.",
            "합쳐진 타일이 바로 앞의 타일과 또 합쳐집니다. 4 2 2는 8이 아니라 4 4가 되어야 합니다. \
             한 번 합친 타일은 더 움직이지 마세요.",
        ),
        SwallowsThirdTile => (
            "A third equal tile joins a pair that has merged: 2 2 2 gives one tile, not 4 2. \
             Clear the remembered value after a merge.",
            "이미 합쳐진 쌍에 같은 값의 세 번째 타일까지 흡수됩니다. 2 2 2는 4 2가 되어야 합니다. \
             합친 뒤에는 기억해 둔 값을 지우세요.",
        ),
        NoMergeAcrossGap => (
            "Equal tiles with a gap between them do not merge: 2 0 2 gives 2 2, not 4. \
             Close the gaps before merging.",
            "빈칸을 사이에 둔 같은 타일이 합쳐지지 않습니다. 2 0 2는 4가 되어야 합니다. \
             합치기 전에 빈칸부터 없애세요.",
        ),
        GapAfterMerge => (
            "The gap that a merge leaves is not closed: 2 2 4 gives 4 0 4, not 4 4 0. \
             Slide once more after merging.",
            "합치고 생긴 빈칸을 메우지 않습니다. 2 2 4는 4 0 4가 아니라 4 4 0이 되어야 합니다. \
             합친 뒤에 한 번 더 미세요.",
        ),
        OneMergePerLine => (
            "Only one pair in a line merges: 2 2 2 2 gives 4 2 2, not 4 4. \
             Look for a break, or a flag that is set for the whole line.",
            "한 줄에서 한 쌍만 합쳐집니다. 2 2 2 2는 4 4가 되어야 합니다. \
             break나 줄 전체에 걸리는 플래그가 있는지 보세요.",
        ),
        WrongPair => (
            "Of three equal tiles, the pair far from the wall merges: 2 2 2 moved right gives \
             0 4 2, not 0 2 4. Scan each line from the wall that it moves toward.",
            "같은 타일 셋 중 벽에서 먼 쌍이 합쳐집니다. 2 2 2를 오른쪽으로 밀면 0 2 4가 되어야 합니다. \
             이동하는 쪽 벽에서부터 훑으세요.",
        ),
        MergesThroughTiles => (
            "Equal tiles merge through a different tile between them: 2 4 2 gives 4 4. \
             Stop looking for a partner at the first tile.",
            "사이에 다른 타일이 있어도 합쳐집니다. 2 4 2는 그대로여야 합니다. \
             짝을 찾다가 다른 타일을 만나면 멈추세요.",
        ),
        StaleCopy => (
            "A tile that moves or merges leaves a copy of itself behind. \
             Clear the cell that it came from, and the rest of the line.",
            "움직이거나 합쳐진 타일이 원래 자리에도 남습니다. \
             떠난 칸과 줄의 나머지 칸을 0으로 지우세요.",
        ),
        MergesWithItself => (
            "A tile is compared with itself, and doubles alone. \
             Check that the two indices of a merge can never be equal.",
            "타일이 자기 자신과 비교되어 혼자 두 배가 됩니다. \
             합치는 두 칸의 인덱스가 같아질 수 있는지 확인하세요.",
        ),
        LosesLastTile => (
            "The last tile of a line vanishes unless it merges. \
             After the loop, put down the tile that is still held.",
            "줄의 마지막 타일이 합쳐지지 않으면 사라집니다. \
             반복문이 끝난 뒤, 들고 있던 타일을 내려놓으세요.",
        ),
        SkipsEndCell => (
            "The cell at one end of each line is left out of the move. \
             Check the loop's bounds: `> 0` for `>= 0`, or `n - 1` for `n`.",
            "각 줄의 한쪽 끝 칸이 이동에서 빠집니다. \
             반복 범위를 확인하세요. `>= 0` 대신 `> 0`, `n` 대신 `n - 1`을 쓰지 않았나요?",
        ),
        SkipsEdgeLine => (
            "The first or the last row or column does not move. \
             Check the bounds of the loop over the lines.",
            "첫 줄이나 마지막 줄이 움직이지 않습니다. 줄을 도는 반복문의 범위를 확인하세요.",
        ),
        SlidesOneCell => (
            "Tiles move one cell instead of all the way to the wall. \
             Keep moving each tile until it is blocked.",
            "타일이 벽까지 가지 않고 한 칸만 움직입니다. 막힐 때까지 계속 움직이세요.",
        ),
        NeverMerges => (
            "Tiles slide but do not merge. Check the comparison of neighbouring tiles.",
            "타일이 밀리기만 하고 합쳐지지 않습니다. 이웃한 타일을 비교하는 조건을 확인하세요.",
        ),
        MissingDirection => (
            "A direction is never tried, or its move does nothing. \
             Check the loop over the four directions, and each one's code for a copied index.",
            "어떤 방향을 시도하지 않거나, 그 방향의 이동이 아무 일도 하지 않습니다. \
             네 방향을 도는 반복문과, 방향별 코드에 복사해 붙인 인덱스를 확인하세요.",
        ),
        // Searches.
        TooFewMoves => (
            "The search makes too few moves, or does not look at the board after its last one. \
             Check where the depth starts and stops, and that a bound counts every move left.",
            "이동 횟수가 모자라거나, 마지막 이동 뒤의 보드를 보지 않습니다. \
             깊이의 시작값과 종료 조건, 상한 가지치기가 남은 이동을 모두 세는지 확인하세요.",
        ),
        TooManyMoves => (
            "The search makes too many moves. Check where the depth starts and stops: \
             `>` for `==`, or a move made before the depth is tested.",
            "이동을 너무 많이 합니다. 깊이의 시작값과 종료 조건을 확인하세요. \
             `==` 대신 `>`를 썼거나, 깊이를 검사하기 전에 이동하지 않았나요?",
        ),
        TenMoves => (
            "It answers for ten moves, as BOJ 12094 asks. \
             If that is the problem that it solves, verify it with `--moves 10`.",
            "BOJ 12094처럼 10번 이동한 답을 냅니다. 그 문제의 풀이라면 `--moves 10`으로 검증하세요.",
        ),
        FiveMoves => (
            "It answers for five moves, as BOJ 12100 asks. \
             If that is the problem that it solves, verify it with `--moves 5`.",
            "BOJ 12100처럼 5번 이동한 답을 냅니다. 그 문제의 풀이라면 `--moves 5`로 검증하세요.",
        ),
        MoveNotPassedOn => (
            "Moves do not build on each other. \
             Pass the moved board to the next call, not the one that it was copied from.",
            "이동이 이어지지 않습니다. 재귀 호출에 원본이 아니라 이동한 보드를 넘기세요.",
        ),
        MissingFirstMove => (
            "One direction is never tried as the first move. Check the calls that start the search.",
            "첫 이동에서 한 방향을 시도하지 않습니다. 탐색을 시작하는 호출을 확인하세요.",
        ),
        NeverRepeatsDirection => (
            "The search never moves the same way twice running, but a second move can merge what \
             the first one made. Remove the check against the previous direction.",
            "같은 방향으로 연달아 움직이지 않습니다. 첫 이동으로 생긴 타일이 두 번째 이동에서 합쳐질 수 있습니다. \
             직전 방향과 비교하는 가지치기를 없애세요.",
        ),
        RepeatsOnlyWithoutMerge => (
            "A direction is not repeated once a merged tile has met its equal, which is just when \
             a second move would merge. Skip a move only when the whole board is unchanged.",
            "합쳐진 타일 옆에 같은 타일이 있으면 같은 방향을 반복하지 않습니다. 바로 그때 한 번 더 합쳐집니다. \
             보드 전체가 그대로일 때만 건너뛰세요.",
        ),
        NeverReverses => (
            "The search never follows a move with its opposite, but that does not undo the move. \
             Remove the check against the previous direction.",
            "직전 이동의 반대 방향을 건너뜁니다. 반대로 밀어도 원래대로 돌아가지 않습니다. \
             직전 방향과 비교하는 가지치기를 없애세요.",
        ),
        AlternatesAxes => (
            "The search always alternates horizontal and vertical moves. \
             Try all four directions at every depth.",
            "가로 이동과 세로 이동을 항상 번갈아 합니다. 모든 깊이에서 네 방향을 다 시도하세요.",
        ),
        CombinationsNotSequences => (
            "Directions are tried in one order only, as combinations, but the order of moves \
             matters. Start the loop at the first direction at every depth.",
            "방향을 조합처럼 한 가지 순서로만 시도합니다. 이동은 순서가 중요합니다. \
             모든 깊이에서 첫 방향부터 다시 도세요(중복 순열).",
        ),
        StopsWithoutMerge => (
            "The search gives up after moves that merge nothing, but such moves line tiles up for \
             later merges. Skip a move only when the whole board is unchanged.",
            "합쳐지는 타일이 없으면 탐색을 그만둡니다. 그런 이동도 다음 합치기를 위해 타일을 정렬해 줍니다. \
             보드 전체가 그대로일 때만 건너뛰세요.",
        ),
        StopsWithoutGrowth => (
            "The search gives up when a move does not raise the largest tile. \
             Skip a move only when the whole board is unchanged.",
            "최댓값이 커지지 않으면 탐색을 그만둡니다. 보드 전체가 그대로일 때만 건너뛰세요.",
        ),
        ReturnsAtIdleMove => (
            "A move that changes nothing ends the loop, so the later directions are not tried. \
             Use `continue` there, not `return` or `break`.",
            "보드가 그대로인 이동을 만나면 반복문을 끝내서 남은 방향을 시도하지 않습니다. \
             `return`이나 `break` 대신 `continue`를 쓰세요.",
        ),
        RotationNotUndone => (
            "A move that changes nothing is skipped with the board still rotated, so another \
             direction is missed. Rotate back before `continue`.",
            "보드가 그대로인 이동을 건너뛸 때 회전을 되돌리지 않아 다른 방향을 놓칩니다. \
             `continue` 전에 회전을 되돌리세요.",
        ),
        VisitedIgnoresDepth => (
            "A board that was seen once is never searched again, even with more moves left. \
             Put the depth in the key of the visited set, or drop the set.",
            "한 번 본 보드는 남은 이동이 더 많아도 다시 탐색하지 않습니다. \
             방문 체크에 깊이를 함께 넣거나, 방문 체크를 없애세요.",
        ),
        PrunesBelowBest => (
            "A branch is dropped because its largest tile is below the best seen so far, but it \
             can still overtake. Cut only when doubling on every move left cannot beat the best.",
            "최댓값이 지금까지의 기록보다 작은 가지를 버립니다. 그런 가지도 나중에 역전할 수 있습니다. \
             남은 이동마다 두 배가 되어도 기록을 넘지 못할 때만 버리세요.",
        ),
        SharedBackup => (
            "All depths save the board in one backup, so deeper calls overwrite it. \
             Make the backup a local variable, or keep one for each depth.",
            "모든 깊이가 백업 배열 하나를 같이 써서, 더 깊은 호출이 백업을 덮어씁니다. \
             백업을 지역 변수로 두거나 깊이마다 따로 두세요.",
        ),
        BoardNotRestored => (
            "The board is not restored before the next direction is tried. \
             Copy every row for each move: `board[:]` and `clone()` share their rows.",
            "다음 방향을 시도하기 전에 보드를 되돌리지 않습니다. \
             이동마다 모든 행을 복사하세요. `board[:]`나 `clone()`은 얕은 복사입니다.",
        ),
        // Boards and answers.
        RecordsOnlyAtLastDepth => (
            "Moves that change nothing are skipped, but the answer is recorded only after the last \
             move, which a stuck board never reaches. Record it at every depth.",
            "보드가 그대로인 이동은 건너뛰면서 답은 마지막 깊이에서만 갱신합니다. \
             더 움직일 수 없는 보드는 거기까지 가지 못합니다. 모든 깊이에서 답을 갱신하세요.",
        ),
        IgnoresStartingTiles => (
            "The answer is updated only when tiles merge, so a tile that was there from the start \
             is missed. Begin with the largest tile of the input.",
            "타일이 합쳐질 때만 답을 갱신해서 처음부터 있던 타일을 놓칩니다. \
             입력의 최댓값으로 답을 초기화하세요.",
        ),
        AnswerOverwritten => (
            "The answer is that of the last sequence tried. Keep the maximum instead of assigning.",
            "마지막으로 시도한 경우의 값이 답이 됩니다. 대입하지 말고 max로 갱신하세요.",
        ),
        ScanMissesCells => (
            "The scan for the largest tile leaves cells out. Check its bounds. In Python, \
             `max(max(board))` looks in one row only: use `max(map(max, board))`.",
            "최댓값을 찾을 때 일부 칸을 빠뜨립니다. 반복 범위를 확인하세요. \
             파이썬의 `max(max(board))`는 한 행만 봅니다. `max(map(max, board))`를 쓰세요.",
        ),
        MatchesItselfAndVanishes => (
            "A tile at the wall is matched with itself: it doubles, is counted, and is cleared. \
             Check that the two indices of a merge can never be equal.",
            "벽에 붙은 타일이 자기 자신과 합쳐져, 두 배로 기록된 뒤 지워집니다. \
             합치는 두 칸의 인덱스가 같아질 수 있는지 확인하세요.",
        ),
        NarrowInteger => (
            "Large tiles do not fit the type or the table that holds them. Five moves can make \
             32768, and ten 262144. Use a 32-bit integer, and do not stop at 2048.",
            "큰 타일이 자료형이나 표의 범위를 넘습니다. 5번 이동하면 32768, 10번이면 262144까지 나옵니다. \
             32비트 정수를 쓰고, 2048에서 멈추지 마세요.",
        ),
        SmallArray => (
            "The last rows and columns of a large board are lost. \
             N can be 20: size the arrays for that, and for 21 if indices start at 1.",
            "큰 보드의 마지막 행과 열이 사라집니다. \
             N은 20까지입니다. 배열을 20칸으로, 인덱스를 1부터 쓴다면 21칸으로 잡으세요.",
        ),
        // One-move problems.
        ComparesByIdentity => (
            "Small equal tiles merge, and large ones do not, as when objects are compared in place \
             of their values. Compare Java's Integer with equals(), and use == for Python's `is`.",
            "작은 타일은 합쳐지는데 큰 타일은 같아도 합쳐지지 않습니다. 값 대신 객체를 비교할 때 그렇습니다. \
             Java의 Integer는 equals()로, Python은 `is` 대신 ==로 비교하세요.",
        ),
        WrongDirections => (
            "The directions are mixed up: tiles slide to another wall than the one that is asked \
             for. Check which number or word stands for each direction, and how it is compared.",
            "방향이 뒤바뀌어 타일이 요청과 다른 쪽 벽으로 갑니다. 어떤 번호나 단어가 어느 방향인지, \
             그리고 그것을 비교하는 코드를 확인하세요.",
        ),
        WrongOrientation => (
            "The board comes out transposed, mirrored or turned. Undo every turn after the move, \
             and read and print row by row.",
            "보드가 전치되거나 뒤집히거나 회전된 채로 나옵니다. 이동한 뒤에는 원래 방향으로 되돌리고, \
             입력과 출력은 한 행씩 하세요.",
        ),
        WrongCaseLabel => (
            "The label of a case is wrong. A judge compares it word by word, and counts from 1.",
            "케이스 번호 줄이 틀렸습니다. 채점기는 단어 단위로 비교하며, 번호는 1부터 셉니다.",
        ),
        StateLeftOver => (
            "Each of these boards is answered rightly alone, and not in one input. Something is \
             left over from one case to the next: clear arrays, marks and buffers for each, and \
             read each to the end of its last line.",
            "보드를 하나씩 주면 맞고, 한 입력에 함께 주면 틀립니다. 앞 케이스의 상태가 다음 케이스에 남습니다. \
             케이스마다 보드, 합침 표시 배열, 출력 버퍼를 초기화하고, 입력을 마지막 줄 끝까지 읽으세요.",
        ),
        // Engines.
        NeverSlides => (
            "Equal neighbours merge, but nothing slides: 0 0 2 stays as it is. Close the gaps \
             before merging, and again after it.",
            "이웃한 같은 타일은 합쳐지지만 아무것도 밀리지 않습니다. 0 0 2가 그대로 남습니다. \
             합치기 전과 후에 빈칸을 메우세요.",
        ),
        EdgeLineDoesNotSlide => (
            "In the first or the last row or column, neighbours merge but nothing slides. Check \
             the bounds of the loop that closes the gaps.",
            "첫 번째나 마지막 행·열에서 이웃한 타일은 합쳐지지만 밀리지는 않습니다. 빈칸을 메우는 \
             반복문의 범위를 확인하세요.",
        ),
        EndPairNeverMerges => (
            "The pair at one end of a line never merges. Check the bounds of the loop that looks for \
             pairs: a line of four cells has three.",
            "한 줄의 끝에 있는 짝이 합쳐지지 않습니다. 짝을 찾는 반복문의 범위를 확인하세요. 네 칸에는 짝이 세 개 \
             있습니다.",
        ),
        JumpsOverMergedTile => (
            "A tile jumps over one that has just merged, and merges with its equal beyond: 4 2 2 4 \
             must give 4 4 4. A tile stops at the first that it meets, merged or not.",
            "타일이 방금 합쳐진 타일을 건너뛰어 그 너머의 같은 타일과 합쳐집니다. 4 2 2 4는 4 4 4가 되어야 \
             합니다. 합쳐진 타일이든 아니든 처음 만나는 타일에서 멈춰야 합니다.",
        ),
        TwoKeysMoveAlike => (
            "Two directions move the tiles the same way. Check which move each one calls, and that \
             code copied from another direction was changed throughout.",
            "두 방향이 같은 쪽으로 움직입니다. 방향마다 어느 이동을 부르는지, 다른 방향에서 복사한 코드를 빠짐없이 \
             고쳤는지 확인하세요.",
        ),
        MergeAddsOne => (
            "A merge adds 1 to the tile: 2 2 gives 3, not 4. If the engine holds tile values, \
             double the tile. If it holds exponents, convert to them and back.",
            "합치면 타일에 1이 더해집니다. 2 2가 4가 아니라 3이 됩니다. 엔진이 타일 값을 쓴다면 두 배로 \
             만들고, 지수를 쓴다면 들어갈 때와 나올 때 변환하세요.",
        ),
        MergeSquaresTile => (
            "A merge squares the tile: 4 4 gives 16, not 8. Two equal exponents make the next one, \
             and not their sum; two equal values make their sum, and not their product.",
            "합치면 타일이 제곱됩니다. 4 4가 8이 아니라 16이 됩니다. 지수라면 두 배가 아니라 1을 더하고, \
             값이라면 곱하지 말고 더해야 합니다.",
        ),
        ScoreCountsOneMerge => (
            "The score counts one merge of a line or a move: 2 2 4 4 scores 12. \
             Add to the score instead of assigning it.",
            "점수에 한 줄 또는 한 이동의 합치기 하나만 반영됩니다. 2 2 4 4는 12점입니다. \
             점수를 대입하지 말고 더하세요.",
        ),
        ScoreCountsWrongValue => (
            "A merge scores something other than the tile that it makes: 2 2 scores 4. \
             Add the new tile, not an old one, its exponent or 1.",
            "합치기의 점수가 새로 생긴 타일의 값이 아닙니다. 2 2는 4점입니다. \
             원래 타일이나 지수, 1이 아니라 새 타일의 값을 더하세요.",
        ),
        ScoreIsAssigned => (
            "A merge replaces the score, and what was scored before is lost. Add to it: `+=`, not `=`.",
            "합칠 때마다 점수를 덮어써서 그전 점수가 사라집니다. `=`가 아니라 `+=`로 더하세요.",
        ),
        IdleMoveIsLegal => (
            "A move that changes nothing counts as legal. Compare the board before and after.",
            "보드가 그대로인 이동을 가능한 이동으로 봅니다. 이동 전후의 보드를 비교하세요.",
        ),
        MergeIsNotAMove => (
            "A move that only merges, with no gap to slide into, counts as changing nothing. \
             Set the flag on a merge too.",
            "빈칸 없이 합쳐지기만 하는 이동을 불가능한 이동으로 봅니다. 합칠 때도 플래그를 세우세요.",
        ),
        SlideIsNotAMove => (
            "A move that slides without merging counts as changing nothing. \
             Compare the boards, not the scores.",
            "합쳐지지 않고 밀리기만 하는 이동을 불가능한 이동으로 봅니다. 점수가 아니라 보드를 비교하세요.",
        ),
        OverWhenFull => (
            "The game ends on a full board where neighbours could still merge. \
             It is over only when no move changes the board.",
            "이웃한 타일을 합칠 수 있는데도 보드가 가득 차면 게임을 끝냅니다. \
             어떤 이동으로도 보드가 바뀌지 않을 때만 끝나야 합니다.",
        ),
        OverSkipsLine => (
            "The test for game over misses pairs at an edge of the board, so the game ends with a move \
             left. Look at each cell's right neighbour in every row, and at its lower one in every column.",
            "게임 종료 판정이 보드 가장자리의 짝을 놓쳐서, 움직일 수 있는데도 게임이 끝납니다. 모든 행에서 오른쪽 \
             이웃을, 모든 열에서 아래쪽 이웃을 확인하세요.",
        ),
        OverIgnoresGaps => (
            "The game ends where no neighbours are equal, though a cell is empty. An empty cell always \
             leaves a move.",
            "빈칸이 있는데도 같은 이웃이 없으면 게임을 끝냅니다. 빈칸이 있으면 항상 움직일 수 있습니다.",
        ),
        OverComesLate => (
            "No move is left, but the game is not over. Check the test for the end, and that it \
             sees the final board: after any new tile, and not only at the next key.",
            "더 움직일 수 없는데도 게임이 끝나지 않습니다. 종료 판정 자체와, 그것이 다음 키가 아니라 \
             새 타일까지 놓인 마지막 보드에서 실행되는지 확인하세요.",
        ),
        StaleMergeMarks => (
            "Tiles that the last move merged are still marked as merged, so they cannot merge \
             now. Clear the marks before moving and before listing the legal moves.",
            "직전 이동에서 합쳐진 타일의 표시가 남아 있어 다시 합쳐지지 못합니다. \
             이동하기 전과 가능한 이동을 구하기 전에 표시를 지우세요.",
        ),
        TileOverflow => (
            "The engine's cells cannot hold the merged tile: four bits end at 32768. Widen the \
             cells, or state the largest tile with `--max-tile` or `max_tile`.",
            "합쳐진 타일이 칸의 범위를 넘습니다. 4비트로는 32768까지만 담을 수 있습니다. \
             칸을 넓히거나, `--max-tile` 또는 `max_tile`로 최대 타일을 알려 주세요.",
        ),
        // Engines that play by themselves.
        TileAfterIdleKey => (
            "A key that moves nothing adds a new tile. Add one only if the board has changed.",
            "아무것도 움직이지 않는 키에도 새 타일이 생깁니다. 보드가 바뀌었을 때만 추가하세요.",
        ),
        NoTileAfterFullBoard => (
            "A merge on a full board is followed by no new tile. Look for an empty cell after the \
             move, not before it.",
            "가득 찬 보드에서 합친 뒤에는 새 타일이 생기지 않습니다. 빈칸은 이동 전이 아니라 이동 뒤에 \
             찾으세요.",
        ),
        NoNewTile => (
            "No move is followed by a new tile. An engine that is meant to add none is verified \
             without `--play`, or by `verify`.",
            "이동해도 새 타일이 생기지 않습니다. 원래 타일을 추가하지 않는 엔진이라면 `--play` \
             없이, 또는 `verify`로 검증하세요.",
        ),
        TwoNewTiles => (
            "Each move is followed by two new tiles. A game begins with two, and a move adds one.",
            "이동할 때마다 새 타일이 두 개 생깁니다. 두 개는 시작할 때뿐이고, 이동 뒤에는 하나입니다.",
        ),
        NewTileOverwrites => (
            "The new tile may fall on a cell that is taken. Choose among the cells that are empty \
             after the move.",
            "새 타일이 이미 타일이 있는 칸에 놓이기도 합니다. 이동 뒤에 비어 있는 칸 중에서 고르세요.",
        ),
        NewTileBeforeMove => (
            "The new tile is added before the move, so it slides and may merge. Add it after the \
             move.",
            "새 타일이 이동 전에 놓여서 함께 밀리고 합쳐집니다. 이동한 뒤에 추가하세요.",
        ),
        WrongFourOdds => (
            "The share of 4s among the new tiles is not what is due: in the original game, one in \
             ten. If yours is meant to differ, state it with `--four-odds` or `four_odds`.",
            "새 타일 중 4의 비율이 기대와 다릅니다. 원래 게임에서는 열에 하나입니다. 의도한 것이라면 \
             `--four-odds` 또는 `four_odds`로 알려 주세요.",
        ),
        CellNeverChosen => (
            "Some cell never gets the new tile while another is empty. Check the bounds of the \
             random index.",
            "다른 빈칸이 있는 한 새 타일이 놓이지 않는 칸이 있습니다. 난수 인덱스의 범위를 확인하세요.",
        ),
        UnevenNewTiles => (
            "New tiles favour some cells. List the empty cells, and choose evenly among those.",
            "새 타일이 특정 칸에 치우칩니다. 빈칸의 목록을 만들고 그중에서 고르게 뽑으세요.",
        ),
        OverOnIdleKey => (
            "A key that moves nothing ends the game, though another would move. It is over only \
             when no key does.",
            "다른 키로는 움직일 수 있는데도, 아무것도 움직이지 않는 키에 게임이 끝납니다. 어떤 키로도 \
             움직일 수 없을 때만 끝나야 합니다.",
        ),
        WinScanStopsEarly => (
            "A win is seen only if no empty cell comes before the winning tile. Look at every \
             cell for the win, before an empty one ends the scan.",
            "승리 타일보다 앞에 빈칸이 없을 때만 승리를 알아챕니다. 빈칸에서 탐색을 끝내기 전에 모든 \
             칸에서 승리 타일을 찾으세요.",
        ),
        WinNotSeen => (
            "The move that makes the winning tile does not win the game. Test for the win right \
             after the merge. If your game plays to a larger tile, state it with `--win-tile` or \
             `win_tile`.",
            "승리 타일을 만든 이동에서 승리하지 않습니다. 합친 직후에 승리를 판정하세요. 목표가 더 큰 \
             타일이라면 `--win-tile` 또는 `win_tile`로 알려 주세요.",
        ),
        WinShownAsLoss => (
            "A winning move is taken for a loss where the board looks lost too. Test for the win \
             first, and for the loss only if the game is not won.",
            "승리 타일을 만든 이동이라도 보드가 패배 조건에 맞으면 패배로 처리됩니다. 승리를 먼저 판정하고, 이기지 \
             않았을 때만 패배를 판정하세요.",
        ),
        WinIsForgotten => (
            "The game is won only while a tile equals the winning one, so the win lapses when two \
             of them merge. Test for that tile or a larger one, or keep a flag.",
            "승리 타일과 같은 타일이 있는 동안만 승리로 보아, 둘이 합쳐지면 승리가 사라집니다. \
             그 이상의 타일도 인정하거나 플래그를 유지하세요.",
        ),
        OtherGoal => (
            "The game is won or ended at another tile than the winning one. If that is its goal, \
             state it with `--win-tile` or `win_tile`.",
            "승리 타일이 아닌 타일에서 이기거나 끝납니다. 그것이 목표라면 `--win-tile` 또는 \
             `win_tile`로 알려 주세요.",
        ),
        WrongStartingTiles => (
            "A new game has the wrong number of tiles. The original game begins with two.",
            "새 게임의 타일 수가 다릅니다. 원래 게임은 두 개로 시작합니다.",
        ),
        StartingTilesCollide => (
            "Now and then a new game has one tile, as when both fall on one cell. Choose the \
             second among the cells that are still empty.",
            "두 타일이 한 칸에 겹친 것처럼, 가끔 새 게임에 타일이 하나뿐입니다. 두 번째 타일은 남은 \
             빈칸 중에서 고르세요.",
        ),
        ResetKeepsState => (
            "A new game keeps something of the last one. Clear the board, the score and both \
             flags.",
            "새 게임에 이전 게임의 상태가 남습니다. 보드, 점수, 종료·승리 표시를 모두 초기화하세요.",
        ),
        // Adapters.
        AdapterDirections => (
            "The moves are right, but go the wrong way. Either the directions are numbered \
             otherwise than the engine numbers them, or the engine itself mixes them up.",
            "이동 자체는 맞지만 방향이 다릅니다. 방향 번호를 엔진과 다르게 매겼거나, 엔진 자체가 방향을 \
             혼동합니다.",
        ),
        AdapterOrientation => (
            "The board is transposed, mirrored or turned, by the engine or on its way in or out. \
             Cells go row by row, from the top left.",
            "보드가 엔진 안에서, 또는 들어가거나 나올 때 전치되거나 뒤집히거나 회전됩니다. \
             칸은 왼쪽 위부터 한 행씩 차례로 씁니다.",
        ),
        AdapterExponents => (
            "Exponents and tile values are mixed up. Mend the adapter: requests and replies hold \
             values (2, 4, 8), so convert both ways if the engine holds exponents (1, 2, 3).",
            "지수와 타일 값이 섞였습니다. 어댑터를 고치세요. 요청과 응답은 값(2, 4, 8)이므로, \
             엔진이 지수(1, 2, 3)를 쓴다면 양쪽 모두 변환해야 합니다.",
        ),
        AdapterSpawnsTile => (
            "The engine adds its own new tile after a move, and this mode expects none. Verify it \
             as it is, with `--play` or `verify_play`.",
            "엔진이 이동 뒤에 스스로 새 타일을 놓는데, 이 모드는 그것을 기대하지 않습니다. \
             `--play` 또는 `verify_play`로 엔진을 그대로 검증하세요.",
        ),
        AdapterMoveScore => (
            "The score is that of the last move, where the total so far is due. Either the engine \
             does not add it up, or the wrong one is reported.",
            "지금까지의 총점이 아니라 마지막 이동의 점수입니다. 엔진이 점수를 누적하지 않거나, 다른 값을 \
             보고하고 있습니다.",
        ),
    };
    Text { en: en.into(), ko: ko.into() }
}
