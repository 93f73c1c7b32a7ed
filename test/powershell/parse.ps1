# Parses each script of a JSON array on standard input, and prints its errors and commands. It runs none of them.
using namespace System.Management.Automation.Language

$scripts = [Text.Json.JsonDocument]::Parse([Console]::In.ReadToEnd()).RootElement.EnumerateArray()
foreach ($script in $scripts) {
    $errors = $null
    $tree = [Parser]::ParseInput($script.GetString(), [ref]$null, [ref]$errors)
    $commands = foreach ($command in $tree.FindAll({ $args[0] -is [CommandAst] }, $true)) {
        $words = foreach ($word in $command.CommandElements) {
            $text = if ($word -is [StringConstantExpressionAst]) { $word.Value }
            @{ start = $word.Extent.StartOffset; end = $word.Extent.EndOffset; text = $text }
        }
        @{ words = @($words) }
    }
    ConvertTo-Json @{ isValid = $errors.Count -eq 0; commands = @($commands) } -Depth 5 -Compress -EscapeHandling EscapeNonAscii
}
