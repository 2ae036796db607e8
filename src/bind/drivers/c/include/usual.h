/* What one standard header may bring with it, on the system on which a game was written. */
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef __cplusplus
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#endif
