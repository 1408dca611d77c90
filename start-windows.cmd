@echo off
rem Double-click this to install Ginsight if need be, start it, and open its page.
setlocal
cd /d "%~dp0"
set "PATH=%PATH%;%USERPROFILE%\.local\bin"
set "ENV=.venv-play"

rem The copy of pyproject.toml is made last, so an installation that broke off is done again.
if not exist "%ENV%\installed.toml" goto install
"%ENV%\Scripts\python.exe" -c "import filecmp, sys, ginsight.api; sys.exit(not filecmp.cmp('pyproject.toml', sys.prefix + '/installed.toml'))" 2>nul
if not errorlevel 1 goto start

:install
uv --version >nul 2>nul
if not errorlevel 1 goto have_uv
echo Installing uv, which brings its own Python.
set "UV_NO_MODIFY_PATH=1"
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"

:have_uv
echo Installing Ginsight. This takes a minute or two and needs the internet, once.
uv venv --quiet --clear --python ">=3.11,<3.14" "%ENV%"
if errorlevel 1 goto not_installed
uv pip install --quiet --python "%ENV%" --only-binary :all: --editable .
if errorlevel 1 goto not_installed
copy /y pyproject.toml "%ENV%\installed.toml" >nul

:start
"%ENV%\Scripts\python.exe" -c "from ginsight.api.cli import main; main()" serve --lan --open %*
if errorlevel 1 goto stopped
exit /b 0

:not_installed
echo Ginsight could not be installed. The lines above say why.
:stopped
pause
exit /b 1
