//! The names of the known faults.

/// A name here, in kebab case, is the fault's id in JSON, and so never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantArray))]
#[strum(serialize_all = "kebab-case")]
pub enum FaultKind {
    // Moves.
    MergesAgain,
    MergesBackward,
    SwallowsThirdTile,
    NoMergeAcrossGap,
    GapAfterMerge,
    OneMergePerLine,
    WrongPair,
    MergesThroughTiles,
    StaleCopy,
    MergesWithItself,
    LosesLastTile,
    SkipsEndCell,
    SkipsEdgeLine,
    SlidesOneCell,
    NeverMerges,
    MissingDirection,
    // Searches.
    TooFewMoves,
    TooManyMoves,
    TenMoves,
    FiveMoves,
    MoveNotPassedOn,
    MissingFirstMove,
    NeverRepeatsDirection,
    RepeatsOnlyWithoutMerge,
    NeverReverses,
    AlternatesAxes,
    CombinationsNotSequences,
    StopsWithoutMerge,
    StopsWithoutGrowth,
    ReturnsAtIdleMove,
    RotationNotUndone,
    VisitedIgnoresDepth,
    PrunesBelowBest,
    SharedBackup,
    BoardNotRestored,
    // Boards and answers.
    RecordsOnlyAtLastDepth,
    IgnoresStartingTiles,
    AnswerOverwritten,
    ScanMissesCells,
    MatchesItselfAndVanishes,
    NarrowInteger,
    SmallArray,
    // One-move problems.
    ComparesByIdentity,
    WrongDirections,
    WrongOrientation,
    WrongCaseLabel,
    StateLeftOver,
    // Engines.
    NeverSlides,
    EdgeLineDoesNotSlide,
    MergeAddsOne,
    MergeSquaresTile,
    ScoreCountsOneMerge,
    ScoreCountsWrongValue,
    IdleMoveIsLegal,
    MergeIsNotAMove,
    SlideIsNotAMove,
    OverWhenFull,
    OverComesLate,
    StaleMergeMarks,
    TileOverflow,
    // Engines that play by themselves.
    TileAfterIdleKey,
    NoTileAfterFullBoard,
    NoNewTile,
    TwoNewTiles,
    NewTileOverwrites,
    NewTileBeforeMove,
    WrongFourOdds,
    CellNeverChosen,
    UnevenNewTiles,
    OverOnIdleKey,
    WinScanStopsEarly,
    WinNotSeen,
    WinIsForgotten,
    OtherGoal,
    WrongStartingTiles,
    StartingTilesCollide,
    ResetKeepsState,
    // Adapters.
    AdapterDirections,
    AdapterOrientation,
    AdapterExponents,
    AdapterSpawnsTile,
    AdapterMoveScore,
}

impl FaultKind {
    pub fn id(self) -> &'static str {
        self.into()
    }
}
