using System;

class Program
{
    static void Main()
    {
        string[] tokens = Console.In.ReadToEnd().Split((char[])null, StringSplitOptions.RemoveEmptyEntries);
        // Your solution goes here. For now it only counts the tokens of the input.
        Console.WriteLine(tokens.Length);
    }
}
