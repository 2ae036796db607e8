/* Stands in for the folders and files of Windows. */
#include <sys/stat.h>
#include <unistd.h>

#define _mkdir(name) mkdir(name, 0777)
#define _access access
#define _chdir chdir
#define _getcwd getcwd
